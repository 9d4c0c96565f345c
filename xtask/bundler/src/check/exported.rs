//! Checking the exported macros of a crate of another edition, where other crates expand them.
//!
//! rustc keeps its edition lints quiet about another crate's macros. In the bundle they are local,
//! so the bundle itself is linted, and only what points into those macros counts.

use std::collections::BTreeMap;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use proc_macro2::TokenTree;

use crate::cargo::diagnostics;
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::program::{ItemId, Kind, MacroRules, Program};
use crate::model::sources::Place;
use crate::model::tokens::{Tokens, any, transcribers};
use crate::prune::Live;
use crate::read::migrate::lints::{self, changes_meaning};

pub fn check(program: &Program, live: &Live, printed: &Printed) -> Result<()> {
    let mut suspects: BTreeMap<Edition, Vec<(ItemId, &MacroRules)>> = BTreeMap::new();
    for (&id, callers) in live.callers.iter().sorted_by_key(|(id, _)| **id) {
        let home = program.crate_of(id);
        let editions = [program.graph[home].edition, program.edition];
        if let Kind::MacroRules(rules) = &program[id].kind
            && callers
                .iter()
                .any(|(module, _)| program[*module].krate != home)
            && writes(rules, |tokens, at| may_differ(tokens, at, editions))
        {
            suspects
                .entry(editions[0].max(Edition::E2018))
                .or_default()
                .push((id, rules));
        }
    }
    for (edition, macros) in suspects {
        let findings = lints::of_bundle(program, &printed.text, [edition, program.edition])?;
        let is_linted = !findings.iter().any(diagnostics::is_error);
        for (id, rules) in macros {
            let is_inside = |diagnostic: &&Diagnostic| {
                let places = places(program, printed, diagnostic);
                changes_meaning(diagnostic)
                    && places.iter().any(|place| holds(program, rules, place))
            };
            let reason = match findings.iter().find(is_inside) {
                Some(diagnostic) => diagnostic.message.as_str(),
                None if !is_linted && writes(rules, is_known_trap) => "rustc cannot rule it out",
                None => continue,
            };
            let (name, bundle) = (&rules.name, program.edition);
            let problem = format!("`{name}!` may behave differently in edition {bundle}: {reason}");
            let advice = "rewrite the macro so that it means the same in both editions";
            let span = rules.syntax.mac.delimiter.span().open();
            return Err(program
                .refuse(&program[id].origin, span, problem, advice)
                .into());
        }
    }
    Ok(())
}

/// Whether `test` holds anywhere in what the macro expands to.
fn writes(rules: &MacroRules, test: impl Fn(&[TokenTree], usize) -> bool) -> bool {
    transcribers(rules.syntax.mac.tokens.clone()).any(|body| any(body, &test))
}

/// Whether the code at `at` is of a kind that changed between the two editions.
fn may_differ(tokens: &[TokenTree], at: usize, editions: [Edition; 2]) -> bool {
    let crosses = |edition| editions.iter().filter(|&&own| own >= edition).count() == 1;
    let is_closure = tokens.is_punct(at, '|');
    let has_locals = tokens.is_word(at, "let");
    (crosses(Edition::E2021) && (is_closure || is_into_iter(tokens, at)))
        || (crosses(Edition::E2024) && (has_locals || is_into_iter(tokens, at)))
}

fn is_into_iter(tokens: &[TokenTree], at: usize) -> bool {
    tokens.is_word(at, "into_iter") && tokens.follows_dot(at)
}

fn is_known_trap(tokens: &[TokenTree], at: usize) -> bool {
    let has_else = || (at..tokens.len()).any(|at| tokens.is_word(at, "else"));
    is_into_iter(tokens, at)
        || (tokens.is_word(at, "if") && tokens.is_word(at + 1, "let") && has_else())
}

/// The original places of everything that `diagnostic` points at.
fn places(program: &Program, printed: &Printed, diagnostic: &Diagnostic) -> Vec<Place> {
    let in_bundle = diagnostic
        .spans
        .iter()
        .filter(|span| span.file_name.ends_with("main.rs"));
    in_bundle
        .filter_map(|span| printed.place(program.sources, span.byte_start as usize))
        .collect()
}

fn holds(program: &Program, rules: &MacroRules, place: &Place) -> bool {
    let body = rules.syntax.mac.delimiter.span();
    program.sources.place(body.open()).is_some_and(|start| {
        start.file == place.file && (start.line..=body.close().start().line).contains(&place.line)
    })
}
