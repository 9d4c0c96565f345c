//! Changes to a text.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::TokenTree;
use syn::spanned::Spanned;

use crate::model::tokens::walk;

/// What is inserted at one offset appears in the order of insertion.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

pub struct Reserved(usize);

/// A text after its edits.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// The bytes of the old text that are left, each with their start in the new one.
    kept: Vec<(Range<usize>, usize)>,
}

impl Edited {
    /// Where the old text's byte `offset` is now, or else what has replaced it.
    pub fn new_offset(&self, offset: usize) -> usize {
        let (old, new) = &self.kept[self.kept.partition_point(|it| it.0.start <= offset) - 1];
        new + offset.min(old.end) - old.start
    }

    /// The other way round.
    pub fn old_offset(&self, offset: usize) -> usize {
        let (old, new) = &self.kept[self.kept.partition_point(|it| it.1 <= offset) - 1];
        old.end.min(old.start + offset - new)
    }

    fn keep(&mut self, text: &str, bytes: Range<usize>) {
        append(&mut self.text, &text[bytes.clone()]);
        self.kept
            .push((bytes.clone(), self.text.len() - bytes.len()));
    }
}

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, text: &str) -> Result<Edited> {
        let lines = |text: &str| text.matches('\n').count();
        let (mut edited, mut copied) = (Edited::default(), 0);
        let is_change = |(old, new): &&(Range<_>, String)| !old.is_empty() || !new.is_empty();
        let edits = self.0.iter().filter(is_change);
        for (bytes, replacement) in edits.sorted_by_key(|(old, _)| (old.start, old.end)) {
            let line = || lines(&text[..bytes.start]) + 1;
            ensure!(
                copied <= bytes.start,
                "two changes overlap in line {}",
                line()
            );
            edited.keep(text, copied..bytes.start);
            append(&mut edited.text, replacement);
            copied = bytes.end;
        }
        edited.keep(text, copied..text.len());
        Ok(edited)
    }
}

/// The edits that `find` asks for at the tokens of `text`.
pub fn on_tokens(text: &str, find: impl Fn(&[TokenTree], usize, &mut Edits)) -> Edits {
    // Stand-ins of the same length keep the offsets.
    let text = match (text.strip_prefix('\u{feff}'), text.strip_prefix("#!/")) {
        (Some(rest), _) => format!("   {rest}"),
        (_, Some(rest)) => format!("// {rest}"),
        _ => text.into(),
    };
    let (code, mut edits) = (text.parse().unwrap_or_default(), Edits::default());
    walk(code, &mut |tokens, at| find(tokens, at, &mut edits));
    edits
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

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(edits.apply(text).unwrap().text, edited);
        }
    }

    #[test]
    fn offsets_can_be_followed_both_ways() {
        let edits = Edits::from_iter([(1..1, "(("), (2..4, "-")]);
        let edited = edits.apply("abcde").unwrap();
        assert_eq!(edited.text, "a((b-e");
        assert_eq!([0, 1, 3, 4].map(|it| edited.new_offset(it)), [0, 3, 4, 5]);
        assert_eq!([0, 3, 5].map(|it| edited.old_offset(it)), [0, 1, 4]);
    }

    #[test]
    fn overlapping_changes_are_an_error() {
        let mut edits = Edits::default();
        edits.replace(2..5, "x");
        edits.insert(3, "y");
        let error = edits.apply("a\nbcd").err().unwrap();
        assert_eq!(error.to_string(), "two changes overlap in line 2");
    }
}
