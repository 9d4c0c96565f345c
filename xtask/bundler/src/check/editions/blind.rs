//! Guarding the step between editions 2018 and 2021, which the comparison does not see.
//!
//! No rewrite exists for 2021 code in a 2018 bundle, nor for the variables that a caller hands to
//! a closure in a 2018 macro. So the bundle is compiled as 2018, and rustc says what would change.

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use super::{lent_macros, origin, subject};
use crate::cargo::diagnostics;
use crate::check::lints;
use crate::emit::print::Printed;
use crate::model::edition::Edition::{E2018, E2021};
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::request::Options;
use crate::model::tokens::{Tokens, any, transcribers};
use crate::prune::Live;

const CLOSURES: &str = "rust_2021_incompatible_closure_captures";
const CHANGES: &[&str] = &[
    CLOSURES,
    "array_into_iter",
    "rust_2021_incompatible_or_patterns",
];

pub fn check_step_to_2021(
    program: &Program,
    live: &Live,
    printed: &Printed,
    options: &Options,
) -> Result<()> {
    let is_down = program.edition < E2021;
    if !is_down && !lends_closures(program, live) {
        return Ok(());
    }
    let changes = if is_down { CHANGES } else { &[CLOSURES] };
    let said = lints::findings(program.graph, E2018, options, &printed.text, changes)?;
    let refusal = |finding: Diagnostic| {
        let code = finding.code.as_ref().map_or("", |it| &it.code);
        let is_invalid = is_down && diagnostics::is_error(&finding);
        let span = subject(&finding)?;
        let (place, krate) = origin(program, printed, span.byte_start)?;
        let is_moved = (krate.edition < E2021) != is_down;
        let problem = match is_invalid {
            true => "is not valid",
            false if is_moved && changes.contains(&code) => "would behave differently",
            false => return None,
        };
        let (edition, other) = (program.edition, if is_down { E2021 } else { E2018 });
        let refusal = Refusal {
            krate: krate.name.clone(),
            place,
            problem: format!("this {problem} in edition {edition}: {}", finding.message),
            advice: match code {
                CLOSURES => "name the whole variable in the closure, as in `let _ = &pair;`",
                _ => "write it so that editions 2018 and 2021 read it alike, as with `.iter()` for an array",
            }
            .into(),
        };
        Some(refusal.or_else(options.suggest(other)))
    };
    match diagnostics::parse(&said).find_map(refusal) {
        Some(refusal) => Err(refusal.into()),
        None => Ok(()),
    }
}

/// Whether another crate calls a macro from before 2021 that seems to write a closure.
fn lends_closures(program: &Program, live: &Live) -> bool {
    lent_macros(program, live).any(|(rules, edition)| {
        let mut bodies = transcribers(rules.syntax.mac.tokens.clone());
        edition < E2021 && bodies.any(|body| any(body, |tokens, at| tokens.is_punct(at, '|')))
    })
}
