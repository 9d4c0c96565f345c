use ::util::{self as tools, prelude::*, Colour::{self, *}};
use base;
use {std::fmt::Write as _, util::base as real_base};

mod nested {
    pub use util;
    pub(crate) use util::deep::{self, *};
    use super::*;

    pub fn run() -> u32 {
        use util::base::{self as b, numbers::*};
        use numbers_again::ONE as UNO;
        use b::numbers as numbers_again;
        mod local {
            pub fn two() -> u32 {
                util::base::numbers::TWO + super::helper()
            }
        }
        UNO + TWO + local::two() + deeper::THREE + 4.twice()
    }

    fn helper() -> u32 {
        10
    }
}

macro_rules! from {
    ($module:ident, $name:ident) => {
        util::$module::$name
    };
}

macro_rules! open {
    ($module:ident) => {{
        use util::$module::*;
        hidden()
    }};
}

fn main() {
    let mut text = String::new();
    let colour: Colour = Green;
    write!(text, "{colour:?} {}", 3.twice()).unwrap();
    println!("{text} {} {} {}", base::who(), real_base::who(), tools::who());
    println!("{} {}", nested::run(), nested::util::through_self());
    println!("{} {} {}", nested::deep::deeper::THREE, from!(deep, FOUR), open!(deep));
    last_line();
}

fn last_line() {
    extern crate util as again;
    println!("{} {}", again::shadowed(), <u8 as ::util::prelude::Named>::name());
}
