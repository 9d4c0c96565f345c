//! Rust's editions, and a crate's text for another one than its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};

/// An edition of Rust, named by its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the years speak for themselves")]
pub enum Edition {
    E2015,
    E2018,
    E2021,
    E2024,
}

impl Edition {
    /// As `--edition` takes it.
    pub fn year(self) -> &'static str {
        match self {
            Self::E2015 => "2015",
            Self::E2018 => "2018",
            Self::E2021 => "2021",
            Self::E2024 => "2024",
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.year())
    }
}

impl FromStr for Edition {
    type Err = anyhow::Error;

    fn from_str(year: &str) -> Result<Self> {
        let known = [Self::E2015, Self::E2018, Self::E2021, Self::E2024];
        match known.into_iter().find(|edition| edition.year() == year) {
            Some(edition) => Ok(edition),
            None => bail!("edition {year} is newer than this bundler"),
        }
    }
}

/// The new text of each file that changes, by its canonical path.
pub type Texts = BTreeMap<PathBuf, String>;

/// One crate's text, spelled for the bundle's edition.
#[derive(Default, PartialEq)]
pub struct Migration {
    pub edits: Texts,
}

impl Migration {
    /// The text of `file`, edited or not.
    pub fn read(&self, file: &Path) -> Result<String> {
        let read = || match self.edits.get(&file.canonicalize()?) {
            Some(text) => Ok(text.clone()),
            None => fs::read_to_string(file),
        };
        read().with_context(|| format!("cannot read {}", file.display()))
    }
}
