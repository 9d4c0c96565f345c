macro_rules! pick {
    (plain $n:expr) => { $n };
    (double $n:expr) => { ::macros::twice!($n) };
}

fn plain() -> u32 {
    #[allow(unused_macros)]
    macro_rules! uncalled {
        () => { macros::fail!() };
        ($name:ident) => { #[derive(macros::Nothing)] struct $name; };
    }
    pick!(plain 1)
}

fn through_a_module() -> u32 {
    mod helpers {
        macro_rules! doubled {
            ($n:expr) => { macros::twice!($n) };
        }
        pub(crate) use doubled;
    }
    helpers::doubled!(1 + 2)
}

fn main() {
    println!("{} {}", plain(), through_a_module());
}
