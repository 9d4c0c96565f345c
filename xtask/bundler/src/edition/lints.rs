//! Asking rustc what a crate needs on its way to a newer edition.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use self::Effect::{ChangesMeaning, FormatsMessage, Shows};
use super::edits::Edits;
use crate::cargo::cache::cached;
use crate::cargo::command;
use crate::cargo::diagnostics;
use crate::model::edition::Edition::{self, E2018, E2021, E2024};
use crate::model::graph::Crate;
use crate::model::sources::Place;

/// What happens to code that a lint points at, if it crosses the lint's edition unfixed.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    /// rustc rejects it, or the comparison finds it changed. So even a guess is worth a try.
    Shows,
    /// Nothing would notice, so only a certain fix will do.
    ChangesMeaning,
    /// A panic's message becomes a format string.
    FormatsMessage,
}

pub const CLOSURES: &str = "rust_2021_incompatible_closure_captures";
const LINTS: &[(Edition, &str, Effect)] = &[
    (E2018, "anonymous_parameters", Shows),
    (E2018, "keyword_idents_2018", Shows),
    (E2021, "array_into_iter", ChangesMeaning),
    (E2021, "bare_trait_objects", Shows),
    (E2021, "ellipsis_inclusive_range_patterns", Shows),
    (E2021, "non_fmt_panics", FormatsMessage),
    (E2021, CLOSURES, ChangesMeaning),
    (E2021, "rust_2021_prefixes_incompatible_syntax", Shows),
    (E2021, "rust_2021_prelude_collisions", ChangesMeaning),
    (E2024, "boxed_slice_into_iter", Shows),
    (E2024, "dependency_on_unit_never_type_fallback", Shows),
    (E2024, "deprecated_safe_2024", Shows),
    (E2024, "impl_trait_overcaptures", Shows),
    (E2024, "missing_unsafe_on_extern", Shows),
    (E2024, "never_type_fallback_flowing_into_unsafe", Shows),
    (E2024, "rust_2024_guarded_string_incompatible_syntax", Shows),
    (E2024, "rust_2024_incompatible_pat", Shows),
    (E2024, "rust_2024_prelude_collisions", Shows),
    (E2024, "unsafe_attr_outside_unsafe", Shows),
];

/// The canonical path of a file, and the edits for it.
type FileEdits = (PathBuf, Edits);

/// What rustc said of a crate, in that crate's cache.
const FINDINGS: &str = "edition-lints.json";

/// The fixes that `krate` needs on its way up to `edition`.
pub fn fixes(krate: &Crate, edition: Edition, announce: &dyn Fn()) -> Result<Vec<FileEdits>> {
    let file_of = |span: &DiagnosticSpan| krate.invocation.folder.join(&span.file_name);
    let said = cached(&krate.cache()?.join(FINDINGS), || run(krate, announce))?;
    let findings = diagnostics::parse(&said).collect_vec();
    let mut fixes = Vec::new();
    for diagnostic in &findings {
        let code = diagnostics::code(diagnostic);
        let is_it = |(since, lint, _): &&(_, &str, _)| *lint == code && edition >= *since;
        let Some(&(_, _, effect)) = LINTS.iter().find(is_it) else {
            continue;
        };
        let spans = suggestion(diagnostic, effect);
        if spans.is_empty() && effect == ChangesMeaning {
            let spans = diagnostics::places(diagnostic);
            let mut places = spans.map(|span| Place::new(file_of(span), span.line_start));
            let place = places.find(|place| place.file.starts_with(krate.package_folder()));
            let problem = format!("edition 2021 would change this: {}", diagnostic.message);
            let advice = "use a version of this crate that is written for edition 2021";
            return Err(krate.refuse(place, problem, advice).into());
        }
        for span in spans {
            let bytes = span.byte_start as usize..span.byte_end as usize;
            let fix = span.suggested_replacement.as_deref().map(|it| (bytes, it));
            fixes.extend(file_of(span).canonicalize().ok().zip(fix));
        }
    }
    let by_file = fixes.into_iter().into_group_map().into_iter();
    let by_file = by_file.map(|(file, fixes)| (file, Edits::from_iter(fixes)));
    Ok(by_file.collect())
}

fn suggestion(diagnostic: &Diagnostic, effect: Effect) -> Vec<&DiagnosticSpan> {
    let is_certain = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let keeps_payload = |span: &DiagnosticSpan| {
        (span.suggested_replacement.as_ref()).is_some_and(|text| text.contains("panic_any"))
    };
    let all = diagnostic.children.iter().map(|child| &child.spans);
    let mut all = all.filter(|spans| spans.iter().any(|it| it.suggested_replacement.is_some()));
    let certain = all.clone().find(|spans| spans.iter().all(is_certain));
    let chosen = match effect {
        Shows => certain.or_else(|| all.next()),
        // Any other message is rewritten on tokens.
        FormatsMessage => all.find(|spans| spans.iter().any(keeps_payload)),
        ChangesMeaning => certain,
    };
    chosen.into_iter().flatten().collect()
}

pub fn have_run(krate: &Crate) -> bool {
    krate.cache.folder.join(FINDINGS).exists()
}

/// What rustc says with the lints of all later editions turned on, so that one run serves any judge.
fn run(krate: &Crate, announce: &dyn Fn()) -> Result<String> {
    announce();
    let scratch = tempfile::tempdir()?;
    let mut rustc = (krate.invocation).replay(&krate.root_file, krate.edition);
    rustc.args(["--emit=metadata", "--error-format=json", "--out-dir"]);
    rustc.arg(scratch.path());
    for (since, lint, _) in LINTS {
        if krate.edition < *since {
            rustc.args(["--force-warn", lint]);
        }
    }
    let (status, said) = command::compile(&mut rustc)?;
    ensure!(status.success(), "the edition lints have failed: {said}");
    Ok(said)
}
