//! Finding the temporaries that older code keeps past the end of their block.
//!
//! Edition 2024 would drop them at the `}`. rustc's lint speaks up only if that overtakes a local
//! with a destructor, so a copy of the bundle gives one to each block in doubt.

use std::collections::HashSet;

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use itertools::Itertools;
use proc_macro2::{Delimiter, Span, TokenStream};
use quote::quote;

use super::slots::outlive_locals;
use crate::cargo::diagnostics;
use crate::edition::bundled::{Bundled, holds, in_bundle, subject};
use crate::edition::functions::{Functions, Lines};
use crate::edition::temporaries::blocks_with_temporaries;
use crate::emit::print::{Style, print};
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::edition::Texts;
use crate::model::tokens::{Tokens, refill};
use crate::model::traverse::rewrite;

const LINT: &str = "tail_expr_drop_order";
const DROPPED_WHILE_BORROWED: &str = "E0716";
const WITNESS: &str = "struct __Witness; impl Drop for __Witness { fn drop(&mut self) {} }";

impl Bundled<'_> {
    /// The files that change to keep those temporaries alive in `functions`.
    pub fn keep_temporaries(self, functions: &Functions) -> Result<Texts> {
        let program = self.program;
        let lines = functions.lines.iter().filter(|_| program.edition >= E2024);
        let mut wanted = HashSet::new();
        for (file, lines) in lines.into_group_map_by(|(place, _)| &place.file) {
            let source = program.sources.of(*lines[0].1).expect("it has a place");
            let lines = Lines(lines.iter().map(|(place, _)| place.line).collect());
            let blocks = blocks_with_temporaries(&source.text, &lines).into_iter();
            wanted.extend(blocks.map(|start| (Some(file.clone()), start)));
        }
        if wanted.is_empty() {
            return Ok(Texts::new());
        }
        let is_wanted = |block: Span| {
            let source = program.sources.of(block);
            source.is_some_and(|it| wanted.contains(&(it.file.clone(), block.byte_range().start)))
        };
        let (mut code, mut blocks) = (self.code.clone(), Vec::new());
        code.rewrite(|tokens, _| plant(tokens, &is_wanted, &mut blocks));
        let printed = &print(program, &code, Style::Minified, &[])?;
        let text = printed.text.clone() + WITNESS;
        // The lint looks at each function that is valid in 2021, even if others are not.
        let said = self.findings(E2021, &text, &[LINT])?;
        let temporaries = (said.into_iter().flat_map(dropped_earlier))
            .filter_map(|span| Bundled { printed, ..self }.stretch(in_bundle(&span)?))
            .filter(|(token, _)| blocks.iter().any(|block| holds(*block, *token)));
        self.edit(temporaries, outlive_locals)
    }

    /// The files that change for those `errors` where older code still borrows such a temporary.
    pub fn keep_borrowed(self, errors: &[Diagnostic]) -> Result<Texts> {
        let temporaries = errors.iter().filter_map(|error| {
            let span = subject(error)?;
            let is_older = self.origin(span)?.1.edition < E2024 && self.program.edition >= E2024;
            (is_older && diagnostics::code(error) == DROPPED_WHILE_BORROWED)
                .then(|| self.stretch(span))?
        });
        self.edit(temporaries, outlive_locals)
    }
}

/// The temporaries that `finding` is about. Only their labels tell them from what they overtake.
fn dropped_earlier(finding: Diagnostic) -> Vec<DiagnosticSpan> {
    let is_lint = diagnostics::code(&finding) == LINT;
    let says_so = |label: &String| label.contains("dropped earlier");
    let mut spans = finding.spans;
    spans.retain(|it| is_lint && (it.is_primary || it.label.as_ref().is_some_and(says_so)));
    spans
}

/// `code` with a witness in each block that `is_wanted`. Those are added to `blocks`.
fn plant(
    code: TokenStream,
    is_wanted: &dyn Fn(Span) -> bool,
    blocks: &mut Vec<Span>,
) -> TokenStream {
    rewrite(code, &mut |tokens, at| {
        let block = tokens.group_in(at, Delimiter::Brace)?;
        if !is_wanted(block.span()) {
            return None;
        }
        blocks.push(block.span());
        let inside = plant(block.stream(), is_wanted, blocks);
        let witnessed = quote!(let __witness = crate::__Witness; #inside);
        Some((refill(block, witnessed).into(), 1))
    })
}
