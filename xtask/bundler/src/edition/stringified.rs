//! Edits that would show in the program's output, because a macro turns them into text.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;

use super::Bundled;
use crate::emit::stringify::stringifiers;
use crate::model::program::Program;
use crate::model::refusal::{Refusal, WAY_OUT};
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, find, find_all, name};
use crate::read::expansion;

/// How many calls deep an argument is followed. Beyond that it counts as shown.
const MOST_DEPTH: usize = 128;
const ADVICE: &str = "move it out of the macro's argument, as by giving it a name with `let`";

impl Bundled<'_> {
    /// The refusal of the first such edit of the `unedited` program.
    pub fn stringified_edit(self, unedited: &Program) -> Option<Refusal> {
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
        let shown = self.code.parts.iter().find_map(|part| {
            let edit = search.shown(part.code().collect(), 0)?;
            Some((&self.program.graph[part.krate], sources.place(edit)))
        });
        let needs = format!("edition {edition} needs this rewritten");
        let refusal = shown.map(|(krate, edit)| {
            let problem = format!("{needs}, and `stringify!` would show that");
            krate.refuse(edit, problem, ADVICE)
        });
        let refusal = refusal.or_else(|| self.changed_expansion(unedited, &needs))?;
        Some(refusal.or_else(Some(WAY_OUT)))
    }

    /// What a procedural macro does with its argument is unknown, but a string that it makes of
    /// an edit is one that neither the files nor the `unedited` program have.
    fn changed_expansion(self, unedited: &Program, needs: &str) -> Option<Refusal> {
        let program = self.program;
        program.graph.0.iter().find(|it| it.is_proc_macro)?;
        let old = LazyCell::new(|| {
            let items = unedited.item_ids().filter_map(|id| unedited.plain(id));
            let found = items.flat_map(|item| strings(item.to_token_stream()));
            found.map(|it| it.to_string()).collect::<HashSet<_>>()
        });
        let is_new = |string: &TokenTree| {
            let text = string.to_string();
            let mut files = (program.crates.values()).flat_map(|it| it.migration.edits.values());
            // The first token of an expansion takes the call's span.
            let span = string.span();
            (program.sources.place(span).is_none() || span.source_text().as_ref() != Some(&text))
                && !files.any(|file| file.contains(&text))
                && !old.contains(&text)
        };
        let mut live = program.item_ids().filter(|id| self.live.items.contains(id));
        live.find_map(|id| {
            let item = program.plain(id)?;
            let string = strings(self.live.part_of(id, item)).find(is_new)?;
            let problem = format!("{needs}, and a procedural macro would show that: {string}");
            let start = item.to_token_stream().into_iter().next()?.span();
            Some(program.refuse(&program[id].origin, start, problem, ADVICE))
        })
    }
}

fn strings(code: TokenStream) -> impl Iterator<Item = TokenTree> {
    let literals = find_all(code, |tokens, at| {
        matches!(tokens[at], TokenTree::Literal(_)).then(|| tokens[at].clone())
    });
    (literals.into_iter()).filter(|it| it.to_string().contains('"'))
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
