//! What only the bundle can tell about its edition.
//!
//! rustc keeps its edition lints quiet about another crate's macros, so a crate on its own does
//! not show what they need. In the bundle they are local, and only their live uses count.

mod blind;
mod iteration;
mod spelling;
mod tails;

pub use self::blind::check_step_to_2021;
pub use self::iteration::iteration_corrections;
pub use self::tails::tail_corrections;

use std::ops::Range;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use proc_macro2::Span;

use super::generate::BUNDLE_FILE;
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::Crate;
use crate::model::migration::Correction;
use crate::model::program::{Kind, MacroRules, Program};
use crate::model::sources::{Place, Source};
use crate::prune::Live;

/// The changes for those `errors` in `printed` that an older edition would not have.
pub fn error_corrections(
    program: &Program,
    printed: &Printed,
    errors: &[Diagnostic],
) -> Vec<Correction> {
    let mut corrections = spelling::spelling_corrections(program, printed, errors);
    corrections.extend(tails::borrow_corrections(program, printed, errors));
    corrections
}

/// The macros that another crate than their own expands, each with its edition.
fn lent_macros<'p>(
    program: &'p Program,
    live: &'p Live,
) -> impl Iterator<Item = (&'p MacroRules, Edition)> {
    live.callers.iter().filter_map(|(&id, callers)| {
        let home = program.crate_of(id);
        let is_lent = callers
            .iter()
            .any(|(module, _)| program[*module].krate != home);
        match &program[id].kind {
            Kind::MacroRules(rules) if is_lent => Some((rules, program.graph[home].edition)),
            _ => None,
        }
    })
}

/// `span`, or if that lies in a macro of the standard library, the call of that.
fn in_bundle(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    let mut calls = std::iter::successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
    calls.find(|it| Path::new(&it.file_name).ends_with(BUNDLE_FILE))
}

/// The code in the bundle that `diagnostic` is about.
fn subject(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    in_bundle(diagnostic.spans.iter().find(|span| span.is_primary)?)
}

/// Where the code at byte `offset` of `printed` was written, and in which crate.
fn origin<'p>(program: &'p Program, printed: &Printed, offset: u32) -> Option<(Place, &'p Crate)> {
    let place = printed.place(program.sources, offset as usize)?;
    let krate = program.crate_at(&place)?;
    Some((place, krate))
}

fn holds(group: Span, token: Span) -> bool {
    group.file() == token.file() && group.byte_range().contains(&token.byte_range().start)
}

/// The first token at `bytes` of `printed`, and where all of them stand in its source.
fn source_bytes(printed: &Printed, bytes: Range<u32>) -> Option<(Span, Range<usize>)> {
    let (start, end) = (bytes.start as usize, bytes.end as usize);
    let ((offset, first), (_, last)) = (printed.token(start)?, printed.token(end - 1)?);
    let from = first.byte_range();
    let from = if offset == start {
        from.start
    } else {
        from.end
    };
    let to = if start == end {
        from
    } else {
        last.byte_range().end
    };
    (start == end || (first.file() == last.file() && from <= to)).then_some((first, from..to))
}

/// The change of the source that puts `replacement` at `bytes` of `printed`.
fn correction(
    program: &Program,
    printed: &Printed,
    bytes: Range<u32>,
    replacement: &str,
) -> Option<Correction> {
    let (token, bytes) = source_bytes(printed, bytes)?;
    correction_in(&*program.sources.of(token)?, bytes, replacement)
}

fn correction_in(source: &Source, bytes: Range<usize>, replacement: &str) -> Option<Correction> {
    let position = |offset: usize| {
        let (line, before) = source.text[..offset].split('\n').enumerate().last()?;
        Some((line, before.len()))
    };
    let positions = position(bytes.start)?..position(bytes.end)?;
    Some(Correction {
        file: source.file.as_ref()?.canonicalize().ok()?,
        line: source.text.lines().nth(positions.start.0)?.into(),
        positions,
        replacement: replacement.into(),
    })
}
