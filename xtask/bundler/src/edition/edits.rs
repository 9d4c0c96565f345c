//! Changes to a text that leave every line on its own number.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use syn::spanned::Spanned;

use crate::model::edition::Migration;
use crate::model::refusal::OUR_FAULT;

/// What is inserted at one offset appears in the order of insertion.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

pub struct Reserved(usize);

pub fn bytes(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, replacement: impl Into<String>) {
        self.0.push((bytes, replacement.into()));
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
        self.0[place.0].1 = text;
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
        let is_change = |(old, new): &&(Range<_>, String)| !old.is_empty() || !new.is_empty();
        let edits = self.0.iter().filter(is_change);
        for (bytes, replacement) in edits.sorted_by_key(|(old, _)| (old.start, old.end)) {
            ensure!(
                copied <= bytes.start,
                "two changes overlap in line {}",
                lines(&text[..bytes.start]) + 1
            );
            append(&mut edited, &text[copied..bytes.start]);
            let (old, new) = (lines(&text[bytes.clone()]), lines(replacement));
            let are_breaks_blanks = !replacement.contains('"') && !replacement.contains("//");
            let joined = new.saturating_sub(old) * usize::from(are_breaks_blanks);
            append(&mut edited, &replacement.replacen('\n', " ", joined));
            edited += &"\n".repeat(old.saturating_sub(new));
            copied = bytes.end;
        }
        append(&mut edited, &text[copied..]);
        Ok(edited)
    }
}

/// What to say if the edits of `file` fail.
pub fn cannot_edit(file: &Path) -> String {
    let file = file.display();
    format!("cannot move {file} to another edition; {OUR_FAULT}")
}

/// Adds `more` to `text`, with a blank where two tokens would run into one: `match` and `value`,
/// `return` and `'a'`, or the `:` of a field and the `::` of a path.
fn append(text: &mut String, more: &str) {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let merges = match (text.chars().next_back(), more.chars().next()) {
        (Some(last), Some(next)) if is_word(last) => is_word(next) || "'\"#".contains(next),
        (Some(':'), Some(':')) => true,
        _ => false,
    };
    text.extend(merges.then_some(' '));
    text.push_str(more);
}

/// A macro's body gets the same replacement once for each of its expansions, and takes it once.
impl<'t> FromIterator<(Range<usize>, &'t str)> for Edits {
    fn from_iter<I: IntoIterator<Item = (Range<usize>, &'t str)>>(changes: I) -> Self {
        let distinct = changes.into_iter().unique();
        Self(distinct.map(|(old, new)| (old, new.into())).collect())
    }
}

impl Migration {
    /// Makes the edits that `find` asks for in the present text of the canonical path `file`.
    pub(super) fn edit(&mut self, file: &Path, find: impl FnOnce(&str) -> Edits) -> Result<()> {
        let text = self.read(file)?;
        let edited = (find(&text).apply(&text)).with_context(|| cannot_edit(file))?;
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
        assert_eq!(edits.apply("a\nb\nc").unwrap(), "x\n\n1 2 c");
    }

    #[test]
    fn no_edit_joins_two_tokens() {
        for (text, bytes, replacement, edited) in [
            ("if let P=value", 0..9, "match", "match value"),
            ("if let P='a'", 0..9, "match", "match 'a'"),
            ("if let P=\"a\"", 0..9, "match", "match \"a\""),
            ("return::a", 6..6, "crate", "return crate::a"),
            ("a:std::b", 2..2, "::", "a: ::std::b"),
            ("a{b}", 1..2, "", "a b}"),
        ] {
            let edits: Edits = [(bytes, replacement)].into_iter().collect();
            assert_eq!(edits.apply(text).unwrap(), edited);
        }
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
