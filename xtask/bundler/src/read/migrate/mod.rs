//! Moving a crate to the bundle's edition without changing what it does.
//!
//! rustc's compatibility lints know the types, so they find the places; [`plan`] turns
//! their fixes into edits of the text in memory. What they cannot see is rewritten in [`older`].

mod captures;
mod edits;
mod files;
pub mod lints;
mod older;
mod plan;
mod syntax;
mod temporaries;

pub use self::plan::plan;
