//! Moving a crate to the bundle's edition without changing what it does.
//!
//! rustc's compatibility lints know the types, so they find the places; [`Migration`] applies
//! their fixes to the text in memory. What they cannot see is rewritten in [`older`].

pub mod captures;
pub mod exported;
mod lints;
pub mod older;
pub mod operands;
mod plan;
mod temporaries;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use crate::bundle::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Edition {
    #[value(skip)]
    E2015,
    #[value(name = "2018")]
    E2018,
    #[value(name = "2021")]
    E2021,
    #[value(name = "2024")]
    E2024,
}

impl Edition {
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

/// What one crate needs in order to mean the same in another edition.
#[derive(Default)]
pub struct Migration {
    edits: HashMap<PathBuf, Vec<Edit>>,
    /// Places that would change meaning. They stop a bundle only if they end up in it.
    pub hazards: Vec<Hazard>,
}

pub struct Hazard {
    pub refusal: Refusal,
    /// It is a `$name:expr`, which differs only on `_` and `const { … }` arguments.
    pub is_expr_fragment: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Edit {
    bytes: Range<usize>,
    replacement: String,
}

impl Migration {
    /// The text of `file` with the fixes applied, every line still on its own number.
    pub fn read(&self, file: &Path) -> Result<String> {
        let mut text = std::fs::read_to_string(file)
            .with_context(|| format!("cannot read {}", file.display()))?;
        if self.edits.is_empty() {
            return Ok(text);
        }
        // A macro body gets the same fix once for each of its expansions.
        let edits = self.edits.get(&file.canonicalize()?).into_iter().flatten();
        let edits = edits
            .unique()
            .sorted_by_key(|e| (e.bytes.start, e.bytes.end, &e.replacement));
        let mut untouched = text.len();
        for Edit { bytes, replacement } in edits.rev() {
            ensure!(
                bytes.end <= untouched,
                "rustc's edition fixes for {} overlap; run `cargo fix --edition` on that crate",
                file.display()
            );
            let lines = |text: &str| text.matches('\n').count();
            let mut replacement = replacement.clone();
            let lost = lines(&text[bytes.clone()]).saturating_sub(lines(&replacement));
            if !replacement.contains('"') && !replacement.contains("//") && lost == 0 {
                let gained = lines(&replacement) - lines(&text[bytes.clone()]);
                replacement = replacement.replacen('\n', " ", gained);
            }
            text.replace_range(bytes.clone(), &(replacement + &"\n".repeat(lost)));
            untouched = bytes.start;
        }
        Ok(text)
    }
}
