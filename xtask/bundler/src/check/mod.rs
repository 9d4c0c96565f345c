//! Whether a bundle is still the program that Cargo builds.

pub mod audit;
mod compare;
pub mod compile;
pub mod explain;
pub mod generate;
pub mod lints;
mod needs;
pub mod places;
pub mod processor;
pub mod reference;
pub mod rejection;
pub mod verdict;
