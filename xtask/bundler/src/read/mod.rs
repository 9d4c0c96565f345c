//! From source files to one configured and expanded [`Program`](crate::model::program::Program).

mod collect;
pub mod configure;
mod expand;
mod load;
pub mod names;
#[cfg(test)]
pub mod sample;

pub use self::load::load;
