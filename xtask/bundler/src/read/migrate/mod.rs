//! Moving a crate to the bundle's edition without changing what it does.
//!
//! Every change is an edit of the text that keeps its meaning in the crate's own edition.
//!
//! - Going up, rustc's compatibility lints know the types, and their fixes are taken.
//! - The comparison cannot see across the step to 2021, so [`older`] and [`captures`] also rewrite
//!   what the lints may have missed there.
//! - Between 2021 and 2024 it can, so temporaries and newer syntax are rewritten only in the
//!   functions that it suspects.

mod branches;
mod captures;
mod edits;
mod files;
mod lints;
mod older;
mod opaque;
mod parking;
mod plan;
mod suspicion;
mod syntax;
mod tails;
mod temporaries;

pub use self::parking::outlive_locals;
pub use self::plan::Planner;
pub use self::suspicion::Suspicion;
pub use self::temporaries::blocks_with_temporaries;

/// `text` after `rewrite`, with every line a suspect.
#[cfg(test)]
fn rewritten(text: &str, rewrite: fn(&str, &suspicion::Lines) -> edits::Edits) -> String {
    let all = suspicion::Lines(vec![1..=usize::MAX]);
    rewrite(text, &all).apply(text).unwrap()
}
