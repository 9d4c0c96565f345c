//! One crate's text, moved to another edition.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::edition::Edition;
use super::sources::Place;

/// What one crate needs in order to mean the same in the bundle's edition.
#[derive(PartialEq, Eq)]
pub struct Migration {
    /// The edition in which the edited crate, compiled on its own, is the bundle's reference.
    pub edition: Edition,
    /// The new text of each file that changes, by its canonical path. Lines keep their numbers.
    pub edits: BTreeMap<PathBuf, String>,
}

/// What earlier tries at a bundle showed to need an edit.
#[derive(Clone, Default)]
pub struct Hindsight {
    /// Each round refers to the text that those before it left.
    pub corrections: Vec<Vec<Correction>>,
    pub suspects: Vec<Suspect>,
}

/// An edit that only the types in the whole program call for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Correction {
    /// Its canonical path.
    pub file: PathBuf,
    /// Each is a line and a byte in it, from 0.
    pub positions: Range<(usize, usize)>,
    /// The line in which they start. They hold only while it reads like this.
    pub line: String,
    pub replacement: String,
}

/// A function that rustc rejects in the bundle, or compiles to other code there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Suspect {
    /// Its first line, or any other.
    pub function: Place,
    /// The first line that differs; for code from a macro, the outermost call.
    pub line: Place,
}

impl Migration {
    /// That of a crate which stays as it is.
    pub fn none(edition: Edition) -> Self {
        Self {
            edition,
            edits: BTreeMap::new(),
        }
    }

    /// The text of `file`, edited or not.
    pub fn read(&self, file: &Path) -> Result<String> {
        let read = || match self.edits.get(&file.canonicalize()?) {
            Some(text) => Ok(text.clone()),
            None => fs::read_to_string(file),
        };
        read().with_context(|| format!("cannot read {}", file.display()))
    }
}
