//! The choices that make one bundle of a program.

use std::collections::BTreeSet;

use crate::edition::{Migrations, Rewrites};
use crate::model::edition::Edition;
use crate::prune::Kept;

/// Everything that a remedy can change, in the order of the stages that take it. The default
/// keeps least, and stays closest to the source.
#[derive(Clone, Default, PartialEq)]
pub struct Attempt {
    pub reading: Reading,
    /// Whether the library functions that have to exist and never run lose their bodies.
    pub may_empty: bool,
    /// What stays besides the code that runs.
    pub kept: Kept,
    pub is_minified: bool,
    pub rewrites: Rewrites,
}

/// What decides the [`Program`](crate::model::program::Program) that the sources become.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    /// If none is given, the one that suits the crates best.
    pub edition: Option<Edition>,
    pub migrations: Migrations,
    /// The names of the macros whose calls are replaced by their expansions.
    pub written_out: BTreeSet<String>,
    /// Whether there is no code for other processors than x86-64 and this machine's.
    pub is_narrowed: bool,
}
