extern crate self as me;
pub extern crate base;

pub use base::who;
pub use self::colour::Colour;
pub use self::first::*;

mod colour {
    #[derive(Debug)]
    pub enum Colour {
        Green,
    }
}

mod first {
    pub fn shadowed() -> &'static str {
        "UNUSED_MARKER"
    }
}

pub fn shadowed() -> &'static str {
    "explicit"
}

pub mod prelude {
    pub use crate::traits::{Named, Twice as _};
}

mod traits {
    pub trait Twice {
        fn twice(self) -> u32;
    }
    impl Twice for u32 {
        fn twice(self) -> u32 {
            self * me::deep::FOUR / 2
        }
    }
    pub trait Named {
        fn name() -> &'static str;
    }
    impl<T> ::me::traits::Named for T {
        fn name() -> &'static str {
            "any"
        }
    }
}

pub mod deep {
    pub const FOUR: u32 = 4;
    pub fn hidden() -> u32 {
        5
    }
    pub mod deeper {
        pub const THREE: u32 = super::FOUR - ::base::numbers::ONE;
    }
}

pub fn through_self() -> u32 {
    me::deep::FOUR
}
