pub const N: u32 = 3;

macro_rules! has {
    ($name:literal) => {
        cfg!(feature = $name)
    };
}

macro_rules! word {
    ($name:literal) => {
        <Pick<{ has!($name) }> as Word>::Type
    };
}

pub struct Pick<const WIDE: bool>;
pub trait Word {
    type Type;
}
impl Word for Pick<true> {
    type Type = u64;
}
impl Word for Pick<false> {
    type Type = u8;
}

macro_rules! shown {
    ($e:expr) => {
        format!("{}={}", stringify!($e), $e)
    };
}

macro_rules! segments {
    ($a:ident::$b:ident) => {
        2
    };
    ($other:path) => {
        9
    };
}

macro_rules! constant_of {
    ($root:ident) => {
        $root::N
    };
}

macro_rules! seven_of {
    ($name:ident) => {
        ::$name::seven()
    };
}

#[macro_export]
macro_rules! package {
    () => {
        (env!("CARGO_PKG_NAME"), cfg!(feature = "own"))
    };
}

macro_rules! method {
    ($feature:literal, $name:ident, $x:ident, $value:expr) => {
        #[cfg(feature = $feature)]
        fn $name(&self, $x: i32) -> i32 {
            let x = 10;
            -$value * x
        }
    };
}

pub trait Scale {
    method!("wide", scale, x, x + 1);
    method!("own", scale, x, "UNUSED_MARKER");
}
impl Scale for () {}

macro_rules! kind {
    (0) => {
        "zero"
    };
    ($other:expr) => {
        "sealed"
    };
}

macro_rules! relay {
    ($($all:tt)*) => {
        kind!($($all)*)
    };
}

macro_rules! classify {
    ($feature:literal, $name:ident, $e:expr, $p:pat) => {
        #[cfg(feature = $feature)]
        pub fn $name(n: &u8) -> (&'static str, bool) {
            (relay!($e), matches!(n, &$p))
        }
    };
}
classify!("wide", classify, 0, 1 | 2);

pub fn report() -> String {
    let size = std::mem::size_of::<word!("wide")>();
    let paths = (segments!(crate::N), constant_of!(crate), seven_of!(leaf));
    format!("{} {} {size} {} {paths:?} {:?}", has!("wide"), has!("own"), shown!(crate::N), package!())
}

#[macro_export]
macro_rules! sum_up {
    ($feature:literal, $total:ident, $step:block) => {
        #[cfg(feature = $feature)]
        let round = 100;
        'rounds: for i in 0..3 {
            $step
            $total += i + round + bonus();
            if i == 1 {
                break 'rounds;
            }
        }
        println!("{round}");
    };
}
