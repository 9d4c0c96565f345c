//! Finding the temporaries that older code keeps past the end of their block.
//!
//! Edition 2024 would drop them at the `}`. rustc's lint speaks up only if that overtakes a local
//! with a destructor, so a copy of the bundle gives one to each block in doubt.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::quote;

use super::{correction_in, holds, in_bundle, origin, source_bytes, subject};
use crate::cargo::diagnostics;
use crate::check::lints;
use crate::emit::print::{Printed, Style, print};
use crate::emit::relocate::Relocated;
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::migration::{Correction, Suspect};
use crate::model::program::Program;
use crate::model::request::Options;
use crate::model::tokens::refill;
use crate::read::migrate::{Suspicion, blocks_with_temporaries, outlive_locals};

const LINT: &str = "tail_expr_drop_order";
const DROPPED_WHILE_BORROWED: &str = "E0716";
const WITNESS: &str = "struct __Witness; impl Drop for __Witness { fn drop(&mut self) {} }";

/// The changes that keep those temporaries alive in the `suspects`.
pub fn tail_corrections(
    program: &Program,
    code: &Relocated,
    suspects: &[Suspect],
    options: &Options,
) -> Result<Vec<Correction>> {
    if program.edition < E2024 {
        return Ok(Vec::new());
    }
    let mut witnesses = Witnesses {
        program,
        suspicion: Suspicion::of(program.graph, suspects),
        wanted: HashMap::new(),
        blocks: Vec::new(),
    };
    let mut code = code.clone();
    for part in &mut code.parts {
        part.rewrite(&mut |tokens| witnesses.plant(tokens));
    }
    if witnesses.blocks.is_empty() {
        return Ok(Vec::new());
    }
    let printed = print(program, &code, Style::Minified, &[])?;
    let text = printed.text.clone() + WITNESS;
    // The lint looks at each function that is valid in 2021, even if others are not.
    let said = lints::findings(program.graph, E2021, options, &text, &[LINT])?;
    let temporaries = (diagnostics::parse(&said).flat_map(dropped_earlier))
        .filter_map(|span| in_bundle(&span).cloned())
        .filter_map(|span| source_bytes(&printed, span.byte_start..span.byte_end))
        .filter(|(token, _)| witnesses.blocks.iter().any(|block| holds(*block, *token)));
    Ok(park(program, temporaries))
}

/// The changes for those `errors` in `printed` where older code still borrows such a temporary.
pub fn borrow_corrections(
    program: &Program,
    printed: &Printed,
    errors: &[Diagnostic],
) -> Vec<Correction> {
    let temporaries = errors.iter().filter_map(|error| {
        let span = subject(error)?;
        let (_, krate) = origin(program, printed, span.byte_start)?;
        let is_older = krate.edition < E2024 && program.edition >= E2024;
        (is_older && error.code.as_ref()?.code == DROPPED_WHILE_BORROWED)
            .then(|| source_bytes(printed, span.byte_start..span.byte_end))?
    });
    park(program, temporaries)
}

/// Each of the `temporaries` is its first token, and its bytes in the source of that.
fn park(
    program: &Program,
    temporaries: impl Iterator<Item = (Span, Range<usize>)>,
) -> Vec<Correction> {
    let mut corrections = Vec::new();
    for in_one_file in temporaries
        .into_group_map_by(|(token, _)| token.file())
        .into_values()
    {
        let (tokens, bytes): (Vec<_>, Vec<_>) = in_one_file.into_iter().unzip();
        let Some(source) = program.sources.of(tokens[0]) else {
            continue;
        };
        let edits = outlive_locals(&source.text, &bytes).0.into_iter();
        let edits = edits.filter(|edit| edit.is_change());
        corrections
            .extend(edits.filter_map(|it| correction_in(&source, it.bytes, &it.replacement)));
    }
    corrections
}

/// The temporaries that `finding` is about. Only their labels tell them from what they overtake.
fn dropped_earlier(finding: Diagnostic) -> Vec<DiagnosticSpan> {
    let is_lint = finding.code.is_some_and(|it| it.code == LINT);
    let says_so = |label: &String| label.contains("dropped earlier");
    let mut spans = finding.spans;
    spans.retain(|it| is_lint && (it.is_primary || it.label.as_ref().is_some_and(says_so)));
    spans
}

struct Witnesses<'p> {
    program: &'p Program<'p>,
    suspicion: Suspicion,
    /// The offsets of the blocks that are to get one, by the name of their source.
    wanted: HashMap<String, HashSet<usize>>,
    /// Those that got one.
    blocks: Vec<Span>,
}

impl Witnesses<'_> {
    fn plant(&mut self, tokens: TokenStream) -> TokenStream {
        let plant = |token| {
            let TokenTree::Group(group) = token else {
                return token;
            };
            let inside = self.plant(group.stream());
            if group.delimiter() != Delimiter::Brace || !self.is_wanted(group.span()) {
                return refill(&group, inside);
            }
            self.blocks.push(group.span());
            refill(&group, quote!(let __witness = crate::__Witness; #inside))
        };
        tokens.into_iter().map(plant).collect()
    }

    fn is_wanted(&mut self, block: Span) -> bool {
        let Self {
            program, suspicion, ..
        } = self;
        let find = || {
            let (place, source) = (program.sources.place(block)?, program.sources.of(block)?);
            let lines = suspicion.files.get(&place.file.canonicalize().ok()?)?;
            let is_older = program.crate_at(&place)?.edition < E2024;
            is_older.then(|| blocks_with_temporaries(&source.text, lines))
        };
        let wanted = self.wanted.entry(block.file());
        let wanted = wanted.or_insert_with(|| find().unwrap_or_default());
        wanted.contains(&block.byte_range().start)
    }
}
