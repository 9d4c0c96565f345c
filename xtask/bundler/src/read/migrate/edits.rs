//! Changes to a text that leave every line on its own number.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use syn::spanned::Spanned;

use crate::model::migration::Migration;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub replacement: String,
}

/// What is inserted at one offset appears in the order of insertion.
#[derive(Default, Hash)]
pub struct Edits(pub Vec<Edit>);

pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, replacement: impl Into<String>) {
        let replacement = replacement.into();
        self.0.push(Edit { bytes, replacement });
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn before(&mut self, node: &impl Spanned, text: impl Into<String>) {
        self.insert(bytes(node).start, text);
    }

    pub fn after(&mut self, node: &impl Spanned, text: impl Into<String>) {
        self.insert(bytes(node).end, text);
    }

    pub fn apply(&self, text: &str) -> Result<String> {
        let lines = |text: &str| text.matches('\n').count();
        let (mut edited, mut copied) = (String::new(), 0);
        let edits = self.0.iter();
        for Edit { bytes, replacement } in edits.sorted_by_key(|e| (e.bytes.start, e.bytes.end)) {
            ensure!(
                copied <= bytes.start,
                "two changes overlap in line {}",
                lines(&text[..bytes.start]) + 1
            );
            edited += &text[copied..bytes.start];
            let (old, new) = (lines(&text[bytes.clone()]), lines(replacement));
            let are_breaks_blanks = !replacement.contains('"') && !replacement.contains("//");
            let joined = new.saturating_sub(old) * usize::from(are_breaks_blanks);
            edited += &replacement.replacen('\n', " ", joined);
            edited += &"\n".repeat(old.saturating_sub(new));
            copied = bytes.end;
        }
        Ok(edited + &text[copied..])
    }
}

impl Migration {
    /// Makes the edits that `find` asks for in the present text of the canonical path `file`.
    pub(super) fn edit(&mut self, file: &Path, find: impl FnOnce(&str) -> Edits) -> Result<()> {
        let text = self.read(file)?;
        let edits = find(&text);
        if !edits.0.is_empty() {
            let context = || format!("cannot move {} to another edition", file.display());
            let edited = edits.apply(&text).with_context(context)?;
            self.edits.insert(file.into(), edited);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_numbers() {
        let mut edits = Edits::default();
        edits.replace(0..3, "x");
        edits.insert(4, "1\n");
        edits.insert(4, "2");
        assert_eq!(edits.apply("a\nb\nc").unwrap(), "x\n\n1 2c");
    }

    #[test]
    fn overlapping_changes_are_an_error() {
        let mut edits = Edits::default();
        edits.replace(2..5, "x");
        edits.insert(3, "y");
        let error = edits.apply("a\nbcd").unwrap_err();
        assert_eq!(error.to_string(), "two changes overlap in line 2");
    }
}
