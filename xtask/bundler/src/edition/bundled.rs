//! Asking the bundle itself about its edition.
//!
//! rustc keeps its edition lints quiet about another crate's macros, so a crate on its own does
//! not show what they need. In the bundle they are local, and only their live uses count.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};

use super::edits::{Edits, cannot_edit};
use crate::cargo::diagnostics;
use crate::check::generate::BUNDLE_FILE;
use crate::check::lints;
use crate::emit::print::Printed;
use crate::emit::relocate::{Part, Relocated};
use crate::model::edition::{Edition, Texts};
use crate::model::graph::{Crate, CrateId};
use crate::model::program::{MacroRules, Program};
use crate::model::request::Options;
use crate::model::sources::Place;
use crate::model::tokens::{Tokens, find_all, name};
use crate::prune::Live;

/// One bundle at each of its stages.
#[derive(Clone, Copy)]
pub struct Bundled<'b> {
    pub options: &'b Options,
    pub program: &'b Program<'b>,
    pub live: &'b Live,
    pub code: &'b Relocated,
    pub printed: &'b Printed,
}

/// Some bytes of a source, which is that of the token.
pub type Stretch = (Span, Range<usize>);

impl<'b> Bundled<'b> {
    /// Of the crates that are `wanted`, those that it has code of, if only from a macro.
    pub(super) fn crates(self, wanted: impl Fn(CrateId) -> bool) -> Vec<CrateId> {
        let (graph, sources) = (self.program.graph, self.program.sources);
        let places = LazyCell::new(|| {
            let spans = self.printed.spans().unique_by(Span::file);
            spans.filter_map(|span| sources.place(span)).collect_vec()
        });
        let is_held = |id: &CrateId| {
            let is_inside = |place: &Place| place.file.starts_with(graph[*id].package_folder());
            wanted(*id) && (self.live.crates.contains(id) || places.iter().any(is_inside))
        };
        let all = self.program.crates.keys().copied();
        all.filter(is_held).collect()
    }

    /// The rules of its macros, by name.
    pub(super) fn macros(self) -> HashMap<String, Vec<TokenStream>> {
        let definition = |tokens: &[TokenTree], at| {
            let (_, rules) = tokens.macro_rules(at)?;
            Some((name(tokens.ident(at + 2)?), rules.stream()))
        };
        let code = self.code.parts.iter().flat_map(Part::code);
        code.flat_map(|it| find_all(it, definition))
            .into_group_map()
    }

    /// The macros that another crate than their own expands, each with its edition.
    pub(super) fn lent_macros(self) -> impl Iterator<Item = (&'b MacroRules, Edition)> {
        let program = self.program;
        self.live.callers.iter().filter_map(|(&id, callers)| {
            let home = program.crate_of(id);
            let mut crates = callers.iter().map(|(module, _)| program[*module].krate);
            let is_lent = crates.any(|caller| caller != home);
            is_lent.then_some((program.macro_rules(id)?, program.graph[home].edition))
        })
    }

    /// What rustc says of `text` in `edition`, which is this bundle or a probe made of it.
    pub fn findings(
        self,
        edition: Edition,
        text: &str,
        forced: &[&str],
    ) -> Result<Vec<Diagnostic>> {
        lints::findings(self.program.graph, edition, self.options, text, forced)
    }

    /// Where the code at `span` of the printed text was written, and in which crate.
    pub(super) fn origin(self, span: &DiagnosticSpan) -> Option<(Place, &'b Crate)> {
        let place = (self.printed).place(self.program.sources, span.byte_start as usize)?;
        let krate = self.program.crate_at(&place)?;
        Some((place, krate))
    }

    /// Where the tokens at `span` of the printed text stand in their source.
    pub(super) fn stretch(self, span: &DiagnosticSpan) -> Option<Stretch> {
        let (start, end) = (span.byte_start as usize, span.byte_end as usize);
        let (offset, first) = self.printed.token(start)?;
        let (before, after) = (first.byte_range().start, first.byte_range().end);
        let from = if offset == start { before } else { after };
        if start == end {
            return Some((first, from..from));
        }
        let (_, last) = self.printed.token(end - 1)?;
        let to = last.byte_range().end;
        (first.file() == last.file() && from <= to).then_some((first, from..to))
    }

    /// The files that change when each is edited for what was `found` in it.
    pub(super) fn edit<T>(
        self,
        found: impl IntoIterator<Item = (Span, T)>,
        edit: impl Fn(&str, Vec<T>) -> Result<String>,
    ) -> Result<Texts> {
        let in_file = |(token, it)| {
            let source = self.program.sources.of(token)?;
            Some((source.file.as_ref()?.canonicalize().ok()?, (source, it)))
        };
        let mut texts = Texts::new();
        for (file, found) in found.into_iter().filter_map(in_file).into_group_map() {
            let (sources, found): (Vec<_>, _) = found.into_iter().unzip();
            let old = &sources[0].text;
            let text = edit(old, found).with_context(|| cannot_edit(&file))?;
            texts.extend((text != *old).then_some((file, text)));
        }
        Ok(texts)
    }

    /// The files that change when each stretch is replaced.
    pub(super) fn replace(self, changes: Vec<(Stretch, &str)>) -> Result<Texts> {
        let by_token = |((token, bytes), text)| (token, (bytes, text));
        let apply = |text: &str, changes| Edits::from_iter(changes).apply(text);
        self.edit(changes.into_iter().map(by_token), apply)
    }
}

/// `span`, or if that lies in a macro of the standard library, the call of that.
pub fn in_bundle(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    let mut calls = std::iter::successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
    calls.find(|it| Path::new(&it.file_name).ends_with(BUNDLE_FILE))
}

/// The code in the bundle that `diagnostic` is about.
pub fn subject(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    in_bundle(diagnostics::places(diagnostic).next()?)
}

pub fn holds(group: Span, token: Span) -> bool {
    group.file() == token.file() && group.byte_range().contains(&token.byte_range().start)
}
