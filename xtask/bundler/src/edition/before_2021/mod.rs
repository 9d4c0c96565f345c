//! The step to edition 2021, which the comparison cannot see across: closures compile differently
//! before it. So older crates are edited wherever rustc's lints may have missed something.

pub mod closures;
pub mod guard;
pub mod tokens;
