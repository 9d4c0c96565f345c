//! The edits that move one crate's text to another edition.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::refusal::Refusal;

/// What one crate needs in order to mean the same in another edition.
#[derive(Default)]
pub struct Migration {
    pub edits: HashMap<PathBuf, Vec<Edit>>,
    /// Places that would change meaning. They stop a bundle only if they end up in it.
    pub hazards: Vec<Hazard>,
}

pub struct Hazard {
    pub refusal: Refusal,
    /// It is a `$name:expr`, which differs only on `_` and `const { … }` arguments.
    pub is_expr_fragment: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub replacement: String,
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
