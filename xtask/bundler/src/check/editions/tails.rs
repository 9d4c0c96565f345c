//! Finding the temporaries that a block in an older macro leaves to its caller's statement.
//!
//! Edition 2024 would drop them at the `}`. rustc's lint speaks up only if that overtakes a local
//! with a destructor, so a copy of the bundle gives one to each such block.

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Delimiter, Span, TokenStream};
use quote::quote;

use super::{correction_in, holds, source_bytes};
use crate::cargo::diagnostics;
use crate::check::lints;
use crate::emit::print::{Style, print};
use crate::emit::relocate::Relocated;
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::migration::Correction;
use crate::model::program::Program;
use crate::model::request::Options;
use crate::model::tokens::{Tokens, list, map_transcribers, refill};
use crate::read::migrate::{TAIL_LINT, dropped_earlier, outlive_locals};

const WITNESS: &str = "struct __Witness; impl Drop for __Witness { fn drop(&mut self) {} }";

/// The changes that keep those temporaries alive. There are none unless `code` is valid in 2021.
pub fn tail_corrections(
    program: &Program,
    code: &Relocated,
    options: &Options,
) -> Result<Vec<Correction>> {
    let (mut code, mut blocks) = (code.clone(), Vec::new());
    for part in &mut code.parts {
        if program.graph[part.krate].edition < E2024 && program.edition >= E2024 {
            part.rewrite(&mut |tokens| plant(tokens, &mut blocks));
        }
    }
    if blocks.is_empty() {
        return Ok(Vec::new());
    }
    let printed = print(program, &code, Style::Minified, &[])?;
    let text = printed.text.clone() + WITNESS;
    let said = lints::findings(program.graph, E2021, options, &text, &[TAIL_LINT])?;
    let findings = diagnostics::parse(&said);
    let findings = findings.filter(|it| it.code.as_ref().is_some_and(|it| it.code == TAIL_LINT));
    let mut temporaries = Vec::new();
    for finding in findings {
        let spans = dropped_earlier(&finding).into_iter();
        temporaries
            .extend(spans.filter_map(|it| source_bytes(&printed, it.byte_start..it.byte_end)));
    }
    temporaries.retain(|(token, _)| blocks.iter().any(|block| holds(*block, *token)));
    let mut corrections = Vec::new();
    let by_source = temporaries
        .into_iter()
        .into_group_map_by(|(token, _)| token.file());
    for temporaries in by_source.into_values() {
        let Some(source) = program.sources.of(temporaries[0].0) else {
            continue;
        };
        let bytes = temporaries
            .into_iter()
            .map(|(_, bytes)| bytes)
            .collect_vec();
        let edits = outlive_locals(&source.text, &bytes).0.into_iter();
        let edits = edits.filter(|edit| edit.is_change());
        corrections
            .extend(edits.filter_map(|it| correction_in(&source, it.bytes, &it.replacement)));
    }
    Ok(corrections)
}

/// `input` with a witness in each macro rule that writes one block, which is added to `blocks`.
fn plant(input: TokenStream, blocks: &mut Vec<Span>) -> TokenStream {
    let mut tokens = list(input);
    for at in 0..tokens.len() {
        let Some((end, rules)) = tokens.macro_rules(at) else {
            continue;
        };
        let planted = map_transcribers(rules.stream(), |body| {
            let written = list(body.clone());
            let Some(block) = written
                .group_in(0, Delimiter::Brace)
                .filter(|_| written.len() == 1)
            else {
                return body;
            };
            blocks.push(block.span());
            let inside = block.stream();
            refill(block, quote!(let __witness = crate::__Witness; #inside)).into()
        });
        tokens[end] = refill(rules, planted);
    }
    tokens.into_iter().collect()
}
