//! Whether a bundle is still the program that Cargo builds.

pub mod audit;
mod compare;
pub mod compile;
pub mod editions;
pub mod generate;
pub mod lints;
mod places;
pub mod reference;
pub mod rejection;
pub mod verdict;
