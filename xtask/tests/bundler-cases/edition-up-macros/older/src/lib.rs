#[macro_export]
macro_rules! item_size {
    ($all:expr) => { std::mem::size_of_val(&$all.into_iter().next().unwrap()) };
}

#[macro_export]
macro_rules! owned {
    ($all:expr) => { $all.into_iter().collect::<Vec<u8>>() };
}

#[macro_export]
macro_rules! consume_first {
    ($pair:ident) => { || drop($pair.0) };
}

#[macro_export]
macro_rules! second {
    ($pair:expr) => { move || $pair.1 };
}

#[macro_export]
macro_rules! fail {
    () => { panic!("{braces}") };
    ($($message:tt)+) => { panic!($($message)+) };
}

#[macro_export]
macro_rules! shown {
    ($value:expr) => { Box::new($value) as Box<std::fmt::Debug> };
}
