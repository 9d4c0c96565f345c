//! Edits that would show in the program's output, because `stringify!` is given them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use proc_macro2::{Delimiter, Span, TokenStream};

use super::Bundled;
use crate::emit::stringify::stringifiers;
use crate::model::refusal::{Refusal, WAY_OUT};
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, find, name};
use crate::read::expansion;

/// How many calls deep an argument is followed. Beyond that it counts as shown.
const MOST_DEPTH: usize = 128;

impl Bundled<'_> {
    /// The refusal of the first such edit.
    pub fn stringified_edit(self) -> Option<Refusal> {
        let (sources, edition) = (self.program.sources, self.program.edition);
        let crates = &self.program.crates;
        let files = crates.values().flat_map(|it| it.migration.edits.keys());
        let files = Some(files.collect::<HashSet<_>>()).filter(|it| !it.is_empty())?;
        let search = Search {
            files,
            sources,
            stringifiers: stringifiers(&self.code.parts),
            macros: self.macros(),
        };
        let (krate, edit) = self.code.parts.iter().find_map(|part| {
            let edit = search.shown(part.code().collect(), 0)?;
            Some((&self.program.graph[part.krate], sources.place(edit)))
        })?;
        let problem =
            format!("edition {edition} needs this rewritten, and `stringify!` would show that");
        let advice = "give the expression a name with `let`, and pass that to the macro";
        Some(krate.refuse(edit, problem, advice).or_else(Some(WAY_OUT)))
    }
}

struct Search<'s> {
    /// Those that were edited.
    files: HashSet<&'s PathBuf>,
    sources: &'s Sources,
    stringifiers: HashSet<String>,
    macros: HashMap<String, Vec<TokenStream>>,
}

impl Search<'_> {
    /// An edited token that one of the calls in `code` hands to `stringify!`.
    fn shown(&self, code: TokenStream, depth: usize) -> Option<Span> {
        find(code, |tokens, at| {
            let (callee, arguments) = tokens.macro_call(at)?;
            self.shown_by(&name(callee), arguments.stream(), depth)
        })
    }

    fn shown_by(&self, callee: &str, arguments: TokenStream, depth: usize) -> Option<Span> {
        self.stringifiers.get(callee)?;
        let edit = find(arguments.clone(), |tokens, at| {
            let (token, is_written) = (
                tokens[at].span(),
                tokens.group_in(at, Delimiter::None).is_none(),
            );
            (is_written && self.is_edited(token)?).then_some(token)
        })?;
        let rules = self.macros.get(callee).filter(|_| depth < MOST_DEPTH);
        let expand = |rules| expansion(rules, &arguments);
        let mut expansions = rules.into_iter().flatten().filter_map(expand).peekable();
        match expansions.peek() {
            Some(_) => expansions.find_map(|expansion| self.shown(expansion, depth + 1)),
            None => Some(edit),
        }
    }

    /// Whether the lines of `token` did not have it, between the same two characters.
    fn is_edited(&self, token: Span) -> Option<bool> {
        let (source, bytes) = (self.sources.of(token)?, token.byte_range());
        let file = source.file.as_ref()?.canonicalize().ok()?;
        let original = fs::read_to_string(self.files.get(&file)?).ok()?;
        let lines = original.lines().take(token.end().line);
        let lines = lines.skip(token.start().line - 1).join("\n");
        let text = source.text.get(bytes.start.saturating_sub(1)..=bytes.end);
        Some(!lines.contains(text.unwrap_or(&source.text[bytes]).trim()))
    }
}
