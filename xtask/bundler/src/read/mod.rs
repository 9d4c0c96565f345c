//! From source files to one configured and expanded [`Program`](crate::model::program::Program).

mod collect;
pub mod configure;
mod expand;
mod load;
pub mod migrate;
pub mod names;
#[cfg(test)]
mod sample;

pub use self::load::load;
