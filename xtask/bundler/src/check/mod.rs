//! Whether a bundle is still the program that Cargo builds.

pub mod audit;
mod compare;
pub mod compile;
pub mod exported;
pub mod generate;
pub mod lints;
pub mod operands;
pub mod reference;
pub mod rejection;
pub mod verdict;
