//! The functions that an objection is about, and their rewriting between 2021 and 2024.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::Item;

use super::edits::Edits;
use super::if_let::{hold_through_else, release_before_else};
use super::impl_trait::name_lifetimes;
use super::tails::{down::drop_early, macros::unwrap};
use super::{Bundled, crates_across_2024, crosses_2024, rewrites, syntax};
use crate::model::edition::Edition::E2024;
use crate::model::edition::Texts;
use crate::model::sources::Place;
use crate::model::tokens::{Tokens, any, name, walk};

/// Finds the edits for some lines of a text.
pub type Rewrite = fn(&str, &Lines) -> Edits;

/// Some lines of one file.
pub struct Lines(pub HashSet<usize>);

impl Lines {
    pub fn hold(&self, token: Span) -> bool {
        self.0.contains(&token.start().line)
    }
}

/// Some functions and every macro that they lead to, as far as those lie across edition 2024.
#[derive(Default)]
pub struct Functions {
    /// One token for each of their lines.
    pub(super) lines: HashMap<Place, Span>,
    /// Whether they give a macro `_` or `const { … }`, which `expr` matches from 2024 on.
    passes_new_expressions: bool,
}

impl Functions {
    /// Those of the bundle that have code at a place which `is_meant`.
    pub fn at(bundled: Bundled, is_meant: impl Fn(&Place) -> bool) -> Result<Self> {
        let program = bundled.program;
        if !crosses_2024(program) {
            return Ok(Self::default());
        }
        let place = |span| program.sources.place(span);
        let is_meant = |code: &TokenStream| {
            any(code.clone(), |tokens, at| {
                place(tokens[at].span()).is_some_and(|it| is_meant(&it))
            })
        };
        let items = bundled.code.parts.iter().flat_map(|part| part.code());
        let mut pending = (items.filter(is_meant).flat_map(members).filter(is_meant)).collect_vec();
        let (mut macros, mut found) = (bundled.macros(), Self::default());
        while let Some(code) = pending.pop() {
            walk(code, &mut |tokens, at| {
                let span = tokens[at].span();
                found.lines.extend(place(span).zip(Some(span)));
                if let Some((callee, arguments)) = tokens.macro_call(at) {
                    pending.extend(macros.remove(&name(callee)).unwrap_or_default());
                    let mut words = arguments.stream().into_iter().map(|it| it.to_string());
                    found.passes_new_expressions |= words.any(|it| it == "_" || it == "const");
                }
            });
        }
        let across = crates_across_2024(program).map(rewrites::files);
        let across: HashSet<_> = across.flatten_ok().try_collect()?;
        let is_across = |file: PathBuf| across.contains(&file);
        found
            .lines
            .retain(|it, _| it.file.canonicalize().is_ok_and(is_across));
        Ok(found)
    }
}

impl Bundled<'_> {
    /// The files that change when `functions` spell out what editions read differently, except in
    /// the lines that are `done`.
    pub(super) fn rewrite(self, functions: &Functions, done: &HashSet<Place>) -> Result<Texts> {
        let rewrites: &[Rewrite] = match self.program.edition {
            E2024 if functions.passes_new_expressions => &[hold_through_else, keep_fragments],
            E2024 => &[hold_through_else],
            _ => &[drop_early, release_before_else, name_lifetimes],
        };
        self.edit_lines(functions, done, rewrites)
    }

    /// The files that change when the macros of `functions` lose a block around one expression.
    pub fn unwrap_macros(self, functions: &Functions) -> Result<Texts> {
        let rewrite = (self.program.edition == E2024).then_some(unwrap as Rewrite);
        self.edit_lines(functions, &HashSet::new(), rewrite.as_slice())
    }

    fn edit_lines(self, of: &Functions, done: &HashSet<Place>, all: &[Rewrite]) -> Result<Texts> {
        let lines = of.lines.iter().filter(|(place, _)| !done.contains(place));
        self.edit(lines.map(|(at, &token)| (token, at.line)), |text, lines| {
            let lines = Lines(lines.into_iter().collect());
            let apply = |text: String, rewrite: &Rewrite| rewrite(&text, &lines).apply(&text);
            all.iter().try_fold(text.into(), apply)
        })
    }
}

/// The members of an impl or a trait, or else the whole `item`.
fn members(item: TokenStream) -> Vec<TokenStream> {
    match syn::parse2(item.clone()) {
        Ok(Item::Impl(block)) => block.items.iter().map(|it| it.to_token_stream()).collect(),
        Ok(Item::Trait(block)) => block.items.iter().map(|it| it.to_token_stream()).collect(),
        _ => vec![item],
    }
}

/// From 2024 on, `expr` matches `_` and `const { … }` too.
fn keep_fragments(text: &str, lines: &Lines) -> Edits {
    syntax::on_tokens(text, |tokens, at, edits| {
        if syntax::is_fragment_kind(tokens, at, "expr") && lines.hold(tokens[at].span()) {
            edits.replace(tokens[at].span().byte_range(), "expr_2021");
        }
    })
}
