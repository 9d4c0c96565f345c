//! Changes to a text that leave every line on its own number.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use syn::spanned::Spanned;

use crate::model::migration::{Correction, Migration};
use crate::model::refusal::OUR_FAULT;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn is_change(&self) -> bool {
        !self.bytes.is_empty() || !self.replacement.is_empty()
    }
}

/// What is inserted at one offset appears in the order of insertion.
#[derive(Default)]
pub struct Edits(pub Vec<Edit>);

pub struct Reserved(usize);

pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl Edits {
    /// All of `corrections`, or none if `text` is not what they were made for.
    pub fn correcting(text: &str, corrections: &[&Correction]) -> Self {
        let lines = text
            .trim_start_matches('\u{feff}')
            .split_inclusive('\n')
            .collect_vec();
        let offset = |(line, byte): (usize, usize)| {
            text.len() - lines[line..].iter().map(|it| it.len()).sum::<usize>() + byte
        };
        let edit = |it: &&Correction| {
            let Range { start, end } = it.positions;
            (lines.get(start.0)?.trim_end() == it.line.trim_end()).then(|| Edit {
                bytes: offset(start)..offset(end),
                replacement: it.replacement.clone(),
            })
        };
        let edits: Option<_> = corrections.iter().map(edit).collect();
        Self(edits.unwrap_or_default())
    }

    pub fn replace(&mut self, bytes: Range<usize>, replacement: impl Into<String>) {
        let replacement = replacement.into();
        self.0.push(Edit { bytes, replacement });
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Keeps a place in the order for text at `at` that is not known yet.
    pub fn reserve(&mut self, at: usize) -> Reserved {
        self.insert(at, "");
        Reserved(self.0.len() - 1)
    }

    pub fn fill(&mut self, place: Reserved, text: String) {
        self.0[place.0].replacement = text;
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
        let edits = self.0.iter().filter(|it| it.is_change());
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
        let context = || {
            format!(
                "cannot move {} to another edition; {OUR_FAULT}",
                file.display()
            )
        };
        let edited = find(&text).apply(&text).with_context(context)?;
        if edited != text {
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
