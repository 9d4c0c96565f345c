#![no_std]
extern crate std;

#[macro_export]
macro_rules! digits {
    ([$($done:ident)*]) => {
        pub(crate) fn digits($($done: u32),*) -> u32 {
            [$($done),*].iter().fold(0, |all, digit| all * 10 + digit)
        }
    };
    ([$($done:ident)*] $next:tt $($rest:tt)*) => {
        $crate::digits!([$($done)* argument] $($rest)*);
    };
}

#[macro_export]
macro_rules! adder {
    ($name:ident, $variable:ident) => {
        pub(crate) const STEP: u32 = 100;
        macro_rules! $name {
            ($e:expr) => {{
                let $variable = 1;
                let k = STEP;
                $variable + k + $e
            }};
        }
    };
}

#[macro_export]
macro_rules! described {
    ($e:expr) => {
        pub(crate) const TEXT: (&str, u32) = (stringify!($e * 2), $e * 2);
    };
}

macro_rules! test_of {
    ($($predicate:tt)*) => {
        u32::from(cfg!($($predicate)*))
    };
}

macro_rules! through {
    ($inner:ident) => {
        $inner!(feature = "on")
    };
}

macro_rules! under {
    ($predicate:tt) => {{
        let x = 0;
        #[cfg $predicate]
        let x = x + 5;
        x
    }};
}

macro_rules! note {
    ($name:ident) => {
        concat!("use ", stringify!($name), "_checked")
    };
}

macro_rules! gated {
    ($predicate:meta, $($item:item)*) => {
        $(#[cfg($predicate)] $item)*
    };
}
gated!(feature = "off", mod missing;);

macro_rules! module_on {
    ($name:ident, $dependency:ident) => {
        pub use $dependency as $name;
    };
    ($dependency:ident) => {
        mod inner {
            pub fn value() -> u32 {
                $dependency::eight()
            }
        }
    };
}
module_on!(renamed, leaf);
module_on!(leaf);

macro_rules! old {
    ($name:ident) => {
        #[deprecated = note!($name)]
        #[doc = note!($name)]
        fn $name() -> u32 {
            3
        }
    };
}
old!(three);

mod output {
    macro_rules! framed {
        ($e:expr) => {
            ::std::println!("[{:?}]", $e)
        };
    }
    pub(crate) use framed as println;
}
use output::*;

macro_rules! when {
    ($feature:literal, $($item:tt)*) => {
        #[cfg(feature = $feature)]
        $($item)*
    };
}

extern "C" {
    when!("on", fn abs(x: i32) -> i32;);
}

cfg_select! {
    feature = "off" => {
        mod missing;
    }
    unix => {
        const SIGN: i32 = -1;
    }
    _ => {
        const SIGN: i32 = 1;
    }
}

#[allow(deprecated)]
pub fn report() {
    mod within {
        when!("on", pub const FOUR: i32 = 4;);
    }
    println!(unsafe { abs(SIGN * within::FOUR) });
    println!((through!(test_of), under!((feature = "on")), inner::value(), three()));
}
