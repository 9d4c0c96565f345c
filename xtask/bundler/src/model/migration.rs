//! One crate's text, moved to another edition.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::edition::Edition;
use super::refusal::Refusal;
use super::sources::Place;

/// What one crate needs in order to mean the same in the bundle's edition.
#[derive(PartialEq, Eq)]
pub struct Migration {
    /// The edition in which the edited crate, compiled on its own, is the bundle's reference.
    pub edition: Edition,
    /// The new text of each file that changes, by its canonical path. Lines keep their numbers.
    pub edits: BTreeMap<PathBuf, String>,
    /// Places that would change meaning. They stop a bundle only if they end up in it.
    pub hazards: Vec<Hazard>,
}

#[derive(PartialEq, Eq)]
pub struct Hazard {
    pub refusal: Refusal,
    /// It is a `$name:expr`, which differs only on `_` and `const { … }` arguments.
    pub is_expr_fragment: bool,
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
            hazards: Vec::new(),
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
