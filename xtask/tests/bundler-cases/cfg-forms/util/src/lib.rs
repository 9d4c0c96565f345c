#![cfg_attr(feature = "never", no_std)]

#[cfg_attr(feature = "loud", derive(Debug), cfg_attr(feature = "wide", derive(Clone)))]
#[cfg_attr(feature = "never", derive(Missing))]
pub struct Point {
    pub x: i32,
}

#[cfg(all(target_pointer_width = "64", feature = "wide"))]
pub fn word_bits() -> u32 {
    64
}
#[cfg(not(target_pointer_width = "64"))]
pub fn word_bits() -> u32 {
    32
}

#[macro_export]
macro_rules! of_caller {
    () => {
        (cfg!(feature = "wide"), cfg!(feature = "local"), env!("CARGO_PKG_NAME"))
    };
}

macro_rules! when {
    ($feature:literal, $item:item) => {
        #[cfg(feature = $feature)]
        $item
    };
}
when!("loud", pub fn gated() -> &'static str { "loud" });
when!("never", pub fn gated() -> &'static str { "UNUSED_MARKER" });

pub fn list(#[cfg(feature = "never")] first: u8, last: u8) -> Vec<u8> {
    vec![
        #[cfg(feature = "never")]
        1,
        #[cfg(feature = "wide")]
        2,
        last,
    ]
}
