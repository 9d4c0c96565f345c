//! The temporaries of a block's last expression.
//!
//! Up to edition 2021 they outlive the block. Edition 2024 drops them even before its locals.

pub mod down;
pub mod macros;
mod slots;
mod up;
