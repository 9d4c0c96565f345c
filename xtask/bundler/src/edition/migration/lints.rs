//! Asking rustc what a crate needs on its way to a newer edition.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use crate::cargo::cache::cached;
use crate::cargo::command;
use crate::cargo::diagnostics;
use crate::edition::edits::Edits;
use crate::model::edition::Edition::{self, E2018, E2021, E2024};
use crate::model::graph::Crate;

const PANICS: &str = "non_fmt_panics";
const LINTS: &[(Edition, &str)] = &[
    (E2018, "anonymous_parameters"),
    (E2018, "keyword_idents_2018"),
    (E2021, "bare_trait_objects"),
    (E2021, "ellipsis_inclusive_range_patterns"),
    (E2021, PANICS),
    (E2021, "rust_2021_prefixes_incompatible_syntax"),
    (E2021, "rust_2021_prelude_collisions"),
    (E2024, "dependency_on_unit_never_type_fallback"),
    (E2024, "deprecated_safe_2024"),
    (E2024, "impl_trait_overcaptures"),
    (E2024, "missing_unsafe_on_extern"),
    (E2024, "never_type_fallback_flowing_into_unsafe"),
    (E2024, "rust_2024_guarded_string_incompatible_syntax"),
    (E2024, "rust_2024_incompatible_pat"),
    (E2024, "rust_2024_prelude_collisions"),
    (E2024, "unsafe_attr_outside_unsafe"),
];

/// The canonical path of a file, and the edits for it.
type FileEdits = (PathBuf, Edits);

/// The fixes that `krate` needs on its way up to `edition`.
pub fn fixes(krate: &Crate, edition: Edition, announce: &dyn Fn()) -> Result<Vec<FileEdits>> {
    let file_of = |span: &DiagnosticSpan| krate.invocation.folder.join(&span.file_name);
    let file = krate.cache()?.join("edition-lints.json");
    let findings = diagnostics::parse(&cached(&file, || run(krate, announce))?).collect_vec();
    let mut fixes = Vec::new();
    for diagnostic in &findings {
        let code = diagnostics::code(diagnostic);
        let is_due = LINTS.iter().any(|it| it.1 == code && edition >= it.0);
        for span in suggestion(diagnostic).into_iter().filter(|_| is_due) {
            let bytes = span.byte_start as usize..span.byte_end as usize;
            let fix = span.suggested_replacement.as_deref().map(|it| (bytes, it));
            fixes.extend(file_of(span).canonicalize().ok().zip(fix));
        }
    }
    let by_file = fixes.into_iter().into_group_map().into_iter();
    let by_file = by_file.map(|(file, fixes)| (file, Edits::from_iter(fixes)));
    Ok(by_file.collect())
}

fn suggestion(diagnostic: &Diagnostic) -> Vec<&DiagnosticSpan> {
    let is_certain = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    let keeps_payload = |span: &DiagnosticSpan| {
        (span.suggested_replacement.as_ref()).is_some_and(|text| text.contains("panic_any"))
    };
    let all = diagnostic.children.iter().map(|child| &child.spans);
    let mut all = all.filter(|spans| spans.iter().any(|it| it.suggested_replacement.is_some()));
    let certain = all.clone().find(|spans| spans.iter().all(is_certain));
    let chosen = match diagnostics::code(diagnostic) {
        // Any other message is rewritten in the bundle.
        PANICS => all.find(|spans| spans.iter().any(keeps_payload)),
        // The comparison finds a wrong fix, so even a guess is worth a try.
        _ => certain.or_else(|| all.next()),
    };
    chosen.into_iter().flatten().collect()
}

/// What rustc says with the lints of all later editions turned on, so that one run serves any judge.
fn run(krate: &Crate, announce: &dyn Fn()) -> Result<String> {
    announce();
    let scratch = tempfile::tempdir()?;
    let mut rustc = (krate.invocation).replay(&krate.root_file, krate.edition);
    rustc.args(["--emit=metadata", "--error-format=json", "--out-dir"]);
    rustc.arg(scratch.path());
    for (since, lint) in LINTS {
        if krate.edition < *since {
            rustc.args(["--force-warn", lint]);
        }
    }
    let (status, said) = command::compile(&mut rustc)?;
    ensure!(status.success(), "the edition lints have failed: {said}");
    Ok(said)
}
