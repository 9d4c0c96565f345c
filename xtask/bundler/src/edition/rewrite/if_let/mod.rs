//! Spelling `if let` so that every edition drops its temporaries at the same point.
//!
//! Up to 2021 they last through the `else`, as those of a `match` always do. Edition 2024 drops
//! them before it, as happens between two statements.

mod down;
mod parts;
mod up;

pub use self::down::release_before_else;
pub use self::up::hold_through_else;
