//! Whether a bundle is still the program that Cargo builds.

pub mod audit;
pub mod compile;
pub mod exported;
pub mod lints;
pub mod operands;
