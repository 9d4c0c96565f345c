//! Live code as one crate, and that crate as text.

pub mod print;
pub mod relocate;
pub mod stringify;
