//! Turning the lints' findings into edits, or into hazards where no edit is sure to be right.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::edits::{Edit, Edits};
use super::lints::Effect::{self, ChangesMeaning, StopsCompiling};
use super::lints::{EXPR_FRAGMENT, IF_LET, PANIC_MESSAGE, TAIL_TEMPORARY, lint_of, of_crate};
use super::{captures, files, older, temporaries};
use crate::cargo::cache::write_whole;
use crate::cargo::diagnostics;
use crate::model::edition::Edition;
use crate::model::graph::{Crate, Owner};
use crate::model::migration::{Hazard, Migration, Suspect};
use crate::model::progress::Report;
use crate::model::refusal::Refusal;
use crate::model::sources::Place;

/// Plans the move of `krate` to `edition`, up or down.
pub fn plan(
    krate: &Crate,
    edition: Edition,
    _suspects: &[Suspect],
    report: Report,
) -> Result<Migration> {
    if krate.is_proc_macro || krate.is_system_bindings() {
        return Ok(Migration::none(krate.edition));
    }
    let mut migration = Migration::none(krate.edition.max(Edition::E2021));
    // An old crate is compared as 2021 code even in a 2018 bundle.
    let edition = if krate.edition < Edition::E2021 {
        edition.max(Edition::E2021)
    } else {
        edition
    };
    if krate.edition == edition {
        return Ok(migration);
    }
    let mut fixes = Fixes::default();
    let findings = of_crate(krate, edition, report)?;
    // Parking a temporary may settle its `if let` too, so that comes first.
    let findings = diagnostics::parse(&findings).sorted_by_key(|d| lint_of(d).0 != TAIL_TEMPORARY);
    for diagnostic in findings {
        let (lint, effect) = lint_of(&diagnostic);
        if effect.is_none() && diagnostics::is_error(&diagnostic) {
            return Err(refusal(krate, edition, "is not valid in", &diagnostic).into());
        }
        // Fixes lead to the newer edition only.
        let fix = fix(krate, &diagnostic).filter(|fix| krate.edition < edition || fix.is_empty());
        let is_harmless = match fix {
            Some(fix) if lint == PANIC_MESSAGE && fix.is_empty() => krate.edition < edition,
            Some(fix) => fixes.take(fix, lint == IF_LET),
            None => false,
        };
        if !is_harmless && effect == Some(ChangesMeaning) {
            migration.hazards.push(Hazard {
                refusal: refusal(krate, edition, "would behave differently in", &diagnostic),
                is_expr_fragment: lint == EXPR_FRAGMENT,
            });
        }
    }
    let cache = krate.cache()?.join(format!("edited-{edition}.json"));
    if let Ok(edits) = fs::read(&cache) {
        migration.edits = serde_json::from_slice(&edits)?;
        return Ok(migration);
    }
    for (file, mut edits) in fixes.edits {
        // A macro body gets the same fix once for each of its expansions.
        edits.sort_by_key(|e| (e.bytes.start, e.bytes.end, e.replacement.clone()));
        edits.dedup();
        migration.edit(&file, |_| Edits(edits))?;
    }
    if krate.edition < Edition::E2021 {
        for file in files::of(krate)? {
            if krate.edition == Edition::E2015 {
                migration.edit(&file, older::anchor_paths)?;
            }
            migration.edit(&file, older::keep_meaning)?;
            migration.edit(&file, captures::capture_whole)?;
        }
    }
    write_whole(&cache, &serde_json::to_string(&migration.edits)?)?;
    Ok(migration)
}

#[derive(Default)]
struct Fixes {
    edits: BTreeMap<PathBuf, Vec<Edit>>,
}

impl Fixes {
    /// Takes the edits of `fix`, and tells whether its place is mended now.
    fn take(&mut self, fix: Fix, is_for_if_let: bool) -> bool {
        let is_taken = |(file, edit): &(PathBuf, Edit)| {
            let mut others = self.edits.get(file).into_iter().flatten();
            others.any(|other| {
                other != edit
                    && other.bytes.start == edit.bytes.start
                    && other.bytes.len() * edit.bytes.len() > 0
            })
        };
        // An `if let` whose scrutinee is parked already has the old order; one chained to it has not.
        if is_for_if_let && fix.iter().any(is_taken) {
            return fix
                .iter()
                .filter(|(_, edit)| edit.replacement.contains("match"))
                .count()
                == 1;
        }
        for (file, edit) in fix {
            self.edits.entry(file).or_default().push(edit);
        }
        true
    }
}

/// Edits, each with its file.
type Fix = Vec<(PathBuf, Edit)>;

/// The fix for `diagnostic`, if there is one that is sure to be right.
fn fix(krate: &Crate, diagnostic: &Diagnostic) -> Option<Fix> {
    let file = |span| file_of(krate, span).canonicalize().ok();
    match lint_of(diagnostic) {
        // Braces in a literal are escaped on tokens, which unlike rustc's fix keeps the payload.
        (PANIC_MESSAGE, _) if diagnostic.message.contains("contains") => Some(Fix::new()),
        (TAIL_TEMPORARY, _) => {
            let is_dropped_earlier = |span: &&DiagnosticSpan| {
                span.is_primary
                    || span
                        .label
                        .as_ref()
                        .is_some_and(|label| label.contains("dropped earlier"))
            };
            let park = |span| {
                let file = file(span)?;
                let edits = temporaries::outlive_locals(
                    &fs::read_to_string(&file).ok()?,
                    edit(span).bytes,
                )?;
                Some(
                    edits
                        .into_iter()
                        .map(|edit| (file.clone(), edit))
                        .collect_vec(),
                )
            };
            let fixes: Option<Vec<_>> = diagnostic
                .spans
                .iter()
                .filter(is_dropped_earlier)
                .map(park)
                .collect();
            Some(fixes?.concat())
        }
        (_, effect) => {
            let spans = suggestion(diagnostic, effect?)?.iter();
            spans.map(|span| Some((file(span)?, edit(span)))).collect()
        }
    }
}

fn suggestion(diagnostic: &Diagnostic, effect: Effect) -> Option<&[DiagnosticSpan]> {
    let is_certain = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    // Of the two fixes for `panic!(value)`, only this one keeps the payload's type.
    let keeps_payload = |span: &DiagnosticSpan| edit(span).replacement.contains("panic_any");
    let all = diagnostic.children.iter().map(|child| &child.spans[..]);
    let all = all.filter(|spans| {
        spans
            .iter()
            .any(|span| span.suggested_replacement.is_some())
    });
    (all.clone().find(|spans| spans.iter().any(keeps_payload)))
        .or_else(|| all.clone().find(|spans| spans.iter().all(is_certain)))
        // Where the code would not compile anyway, a guess can do no harm.
        .or_else(|| all.clone().next().filter(|_| effect == StopsCompiling))
}

fn edit(span: &DiagnosticSpan) -> Edit {
    Edit {
        bytes: span.byte_start as usize..span.byte_end as usize,
        replacement: span.suggested_replacement.clone().unwrap_or_default(),
    }
}

fn file_of(krate: &Crate, span: &DiagnosticSpan) -> PathBuf {
    krate.invocation.folder.join(&span.file_name)
}

fn refusal(krate: &Crate, edition: Edition, problem: &str, diagnostic: &Diagnostic) -> Refusal {
    let mut places = diagnostics::places(diagnostic).map(|span| Place {
        file: file_of(krate, span),
        line: span.line_start,
    });
    let own = krate.edition;
    let advice = match krate.owner {
        Owner::ThirdParty => {
            format!("bundle with `--edition {own}`, or do without this part of the crate")
        }
        _ => format!("bundle with `--edition {own}`, or rewrite it to suit both editions"),
    };
    Refusal {
        krate: krate.name.clone(),
        place: (places.find(|place| place.file.starts_with(krate.package_folder())))
            .unwrap_or_else(|| krate.start()),
        problem: format!(
            "this {own} code {problem} edition {edition}: {}",
            diagnostic.message
        ),
        advice,
    }
}
