//! The choices that make one bundle of a program.

use crate::edition::Rewrites;
use crate::model::edition::Edition;
use crate::prune::Kept;

/// Everything that a remedy can change.
#[derive(Clone)]
pub struct Attempt {
    pub edition: Edition,
    pub rewrites: Rewrites,
    /// What stays besides the code that runs.
    pub kept: Kept,
    pub shrinking: Shrinking,
}

/// How far a bundle is shrunk. Each step includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Shrinking {
    Readable,
    Minified,
    /// The library functions that have to exist and never run have no bodies.
    Emptied,
    /// There is no code for other processors than x86-64 and this machine's.
    Narrowed,
}

impl Attempt {
    /// The one that keeps least, and stays closest to the source.
    pub fn smallest(edition: Edition, shrinking: Shrinking) -> Self {
        Self {
            edition,
            rewrites: Rewrites::default(),
            kept: Kept::default(),
            shrinking,
        }
    }

    /// This one with other `rewrites`. What was kept may have been kept for lack of them.
    pub fn rewritten(&self, rewrites: Rewrites) -> Self {
        Self {
            rewrites,
            ..Self::smallest(self.edition, self.shrinking)
        }
    }

    pub fn keeping(&self, kept: Kept) -> Self {
        Self {
            kept,
            ..self.clone()
        }
    }
}
