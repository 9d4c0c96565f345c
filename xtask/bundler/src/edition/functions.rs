//! The functions that an objection is about, and their rewriting between 2021 and 2024.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::Item;

use super::edits::Edits;
use super::{Bundled, crosses_2024, if_let, impl_trait, rewrites, syntax, tails};
use crate::model::edition::Edition::E2024;
use crate::model::edition::Texts;
use crate::model::program::Program;
use crate::model::sources::{Place, Source};
use crate::model::tokens::{Tokens, any, name, walk};

/// Finds the edits for some lines of a text.
pub type Rewrite = fn(&str, &Lines) -> Edits;

/// Some lines of one file.
#[derive(Default)]
pub struct Lines(pub BTreeSet<usize>);

impl Lines {
    pub fn hold(&self, token: Span) -> bool {
        self.0.contains(&token.start().line)
    }
}

/// Some functions and every macro that they lead to, as far as those lie across edition 2024.
#[derive(Default)]
pub struct Functions {
    /// By canonical path.
    pub(super) files: BTreeMap<PathBuf, (Rc<Source>, Lines)>,
    rewrites: Vec<Rewrite>,
    is_going_up: bool,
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
        let (mut macros, mut spans) = (bundled.macros(), Vec::new());
        let mut passes_new_expressions = false;
        while let Some(code) = pending.pop() {
            walk(code, &mut |tokens, at| {
                spans.push(tokens[at].span());
                if let Some((callee, arguments)) = tokens.macro_call(at) {
                    pending.extend(macros.remove(&name(callee)).unwrap_or_default());
                    let mut words = arguments.stream().into_iter().map(|it| it.to_string());
                    passes_new_expressions |= words.any(|word| word == "_" || word == "const");
                }
            });
        }
        let is_going_up = program.edition >= E2024;
        let rewrites: Vec<Rewrite> = match (is_going_up, passes_new_expressions) {
            (true, false) => vec![if_let::hold_through_else],
            (true, true) => vec![if_let::hold_through_else, keep_fragments],
            (false, _) => vec![
                tails::down::drop_early,
                if_let::release_before_else,
                impl_trait::name_lifetimes,
            ],
        };
        let files = lines_across_2024(program, spans)?;
        Ok(Self {
            files,
            rewrites,
            is_going_up,
        })
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = (PathBuf, usize)> {
        let files = self.files.iter();
        files.flat_map(|(file, (_, lines))| lines.0.iter().map(|&line| (file.clone(), line)))
    }

    /// Their files, with the syntax that editions read differently spelled out except in `done`.
    pub(super) fn rewrite(&self, done: &BTreeSet<(PathBuf, usize)>) -> Result<Texts> {
        self.edit(&self.rewrites, done)
    }

    /// Their files, with the macros that are a block of one expression made that expression.
    pub fn unwrap_macros(&self) -> Result<Texts> {
        let rewrite = self.is_going_up.then_some(tails::macros::unwrap as Rewrite);
        self.edit(rewrite.as_slice(), &BTreeSet::new())
    }

    fn edit(&self, rewrites: &[Rewrite], done: &BTreeSet<(PathBuf, usize)>) -> Result<Texts> {
        let mut texts = Texts::new();
        for (file, (source, lines)) in &self.files {
            let is_new = |line: &usize| !done.contains(&(file.clone(), *line));
            let lines = Lines(lines.0.iter().copied().filter(is_new).collect());
            let mut text = source.text.clone();
            for rewrite in rewrites.iter().filter(|_| !lines.0.is_empty()) {
                text = rewrite(&text, &lines).apply_in(file, &text)?;
            }
            texts.extend((text != source.text).then(|| (file.clone(), text)));
        }
        Ok(texts)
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

fn lines_across_2024(
    program: &Program,
    spans: Vec<Span>,
) -> Result<BTreeMap<PathBuf, (Rc<Source>, Lines)>> {
    let crates = program.crates.keys().map(|&id| &program.graph[id]);
    let across = crates.filter(|it| (it.edition < E2024) != (program.edition < E2024));
    let across: BTreeSet<_> = across.map(rewrites::files).flatten_ok().try_collect()?;
    let mut files = BTreeMap::new();
    for spans in spans
        .into_iter()
        .into_group_map_by(Span::file)
        .into_values()
    {
        if let Some(source) = program.sources.of(spans[0])
            && let Some(file) = source.file.as_ref().and_then(|it| it.canonicalize().ok())
            && across.contains(&file)
        {
            let (_, lines) = files.entry(file).or_insert((source, Lines::default()));
            lines.0.extend(spans.iter().map(|span| span.start().line));
        }
    }
    Ok(files)
}

/// From 2024 on, `expr` matches `_` and `const { … }` too.
fn keep_fragments(text: &str, lines: &Lines) -> Edits {
    syntax::on_tokens(text, |tokens, at, edits| {
        if syntax::is_fragment_kind(tokens, at, "expr") && lines.hold(tokens[at].span()) {
            edits.replace(tokens[at].span().byte_range(), "expr_2021");
        }
    })
}
