//! Edits that would show in the program's output, because `stringify!` is given them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use proc_macro2::{Delimiter, Span, TokenStream};

use super::Bundled;
use crate::emit::stringify::stringifiers;
use crate::model::refusal::{Refusal, WAY_OUT};
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, name, walk};
use crate::read::Match;

/// How many calls deep an argument is followed. Beyond that it counts as shown.
const MOST_DEPTH: usize = 128;

impl Bundled<'_> {
    /// The refusal of the first such edit.
    pub fn stringified_edit(self) -> Option<Refusal> {
        let program = self.program;
        let files = program
            .crates
            .values()
            .flat_map(|it| it.migration.edits.keys());
        let read = |file: &PathBuf| {
            Some((
                file.clone(),
                fs::read_to_string(file).ok()?.replace("\r\n", "\n"),
            ))
        };
        let originals = Some(files.filter_map(read).collect::<HashMap<_, _>>());
        let search = Search {
            originals: originals.filter(|it| !it.is_empty())?,
            sources: program.sources,
            stringifiers: stringifiers(&self.code.parts),
            macros: self.macros(),
        };
        let mut items = self.code.parts.iter().flat_map(|part| part.code());
        let place = program
            .sources
            .place(items.find_map(|item| search.shown(item, 0))?)?;
        let refusal = Refusal {
            krate: program
                .crate_at(&place)
                .map(|it| it.name.clone())
                .unwrap_or_default(),
            place,
            problem: format!(
                "this has to be rewritten for edition {}, and `stringify!` would show the new text",
                program.edition
            ),
            advice: "give the expression a name with `let`, and pass that to the macro".into(),
        };
        Some(refusal.or_else(Some(WAY_OUT)))
    }
}

struct Search<'s> {
    /// The text of the edited files as it was written.
    originals: HashMap<PathBuf, String>,
    sources: &'s Sources,
    stringifiers: HashSet<String>,
    macros: HashMap<String, Vec<TokenStream>>,
}

impl Search<'_> {
    /// An edited token that one of the calls in `code` hands to `stringify!`.
    fn shown(&self, code: TokenStream, depth: usize) -> Option<Span> {
        let mut found = None;
        walk(code, &mut |tokens, at| {
            if let (None, Some((callee, arguments))) = (found, tokens.macro_call(at)) {
                found = self.shown_by(&name(callee), arguments.stream(), depth);
            }
        });
        found
    }

    fn shown_by(&self, callee: &str, arguments: TokenStream, depth: usize) -> Option<Span> {
        self.stringifiers.get(callee)?;
        let mut edit = None;
        walk(arguments.clone(), &mut |tokens, at| {
            let token =
                Some(tokens[at].span()).filter(|_| tokens.group_in(at, Delimiter::None).is_none());
            edit = edit.or_else(|| token.filter(|&it| self.is_edited(it) == Some(true)));
        });
        let rules = self
            .macros
            .get(callee)
            .filter(|_| edit.is_some() && depth < MOST_DEPTH);
        let expand =
            |rules: &TokenStream| Match::first(rules.clone(), arguments.clone())?.expansion();
        let mut expansions = rules.into_iter().flatten().filter_map(expand).peekable();
        match expansions.peek() {
            Some(_) => expansions.find_map(|expansion| self.shown(expansion, depth + 1)),
            None => edit,
        }
    }

    /// Whether the lines of `token` did not have it, between the same two characters.
    fn is_edited(&self, token: Span) -> Option<bool> {
        let (source, bytes) = (self.sources.of(token)?, token.byte_range());
        let original = self
            .originals
            .get(&source.file.as_ref()?.canonicalize().ok()?)?;
        let lines = original.split_inclusive('\n').take(token.end().line);
        let lines: String = lines.skip(token.start().line - 1).collect();
        let text = source.text.get(bytes.start.saturating_sub(1)..=bytes.end);
        Some(!lines.contains(text.unwrap_or(&source.text[bytes]).trim()))
    }
}
