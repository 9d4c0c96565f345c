//! What the bundler has to say while it works.

use super::size::Size;

/// Something that takes a while, or that the user should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// A line of Cargo's own, such as a compile error's.
    Cargo(String),
    /// A slow step begins, whose result is kept for later runs.
    Step {
        /// Such as `Migrating`.
        verb: &'static str,
        /// Such as `itertools to edition 2021`.
        object: String,
    },
    /// The bundle is too large, and about to be made smaller.
    Shrinking {
        /// Such as `minifying`.
        how: &'static str,
        /// Its size so far.
        size: Size,
    },
    /// A line about the tries at a bundle, for those who ask.
    Detail(String),
    /// A decision that the user may not expect.
    Note(String),
    /// Something that may cost the user a verdict, but stops no bundle.
    Warning(String),
}

/// Where progress goes.
pub type Report<'r> = &'r (dyn Fn(Progress) + Sync);
