//! What rustc knows about the program and names cannot tell.

use super::sources::Place;

/// A function that rustc generates code for, on the way from `main`.
pub struct Instance {
    /// Such as `<util::Big as core::ops::Add<u32>>::add`.
    pub path: String,
    /// Such as `add`.
    pub name: String,
    pub place: Place,
}
