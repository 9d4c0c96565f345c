//! The temporaries of a block's last expression.
//!
//! Up to edition 2021 they outlive the block. Edition 2024 drops them even before its locals.

mod down;
mod slots;
mod up;

pub use self::down::drop_early;
pub use self::up::keep_late;
