//! Asking rustc where a crate's meaning depends on its edition.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use itertools::Itertools;

use super::{Edit, Edition, Hazard, Migration, temporaries};
use crate::bundle::diagnostics;
use crate::bundle::files::write_whole;
use crate::bundle::refusal::Refusal;
use crate::bundle::resolve::Crate;
use crate::bundle::sources::Place;

/// What happens to code that a lint points at, if it crosses the lint's edition unfixed.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    StopsCompiling,
    ChangesMeaning,
}
use Edition::{E2018, E2021, E2024};
use Effect::{ChangesMeaning, StopsCompiling};

const EXPR_FRAGMENT: &str = "edition_2024_expr_fragment_specifier";
const PANIC_MESSAGE: &str = "non_fmt_panics";
const TAIL_TEMPORARY: &str = "tail_expr_drop_order";

const LINTS: &[(Edition, &str, Effect)] = &[
    (E2018, "anonymous_parameters", StopsCompiling),
    (E2018, "keyword_idents_2018", StopsCompiling),
    (E2021, "array_into_iter", ChangesMeaning),
    (E2021, "bare_trait_objects", StopsCompiling),
    (E2021, "ellipsis_inclusive_range_patterns", StopsCompiling),
    (E2021, PANIC_MESSAGE, ChangesMeaning),
    (
        E2021,
        "rust_2021_incompatible_closure_captures",
        ChangesMeaning,
    ),
    (E2021, "rust_2021_incompatible_or_patterns", ChangesMeaning),
    (
        E2021,
        "rust_2021_prefixes_incompatible_syntax",
        StopsCompiling,
    ),
    (E2021, "rust_2021_prelude_collisions", ChangesMeaning),
    (E2024, "boxed_slice_into_iter", ChangesMeaning),
    (
        E2024,
        "dependency_on_unit_never_type_fallback",
        ChangesMeaning,
    ),
    (E2024, "deprecated_safe_2024", StopsCompiling),
    (E2024, EXPR_FRAGMENT, ChangesMeaning),
    (E2024, "if_let_rescope", ChangesMeaning),
    (E2024, "impl_trait_overcaptures", StopsCompiling),
    (E2024, "keyword_idents_2024", StopsCompiling),
    (E2024, "missing_unsafe_on_extern", StopsCompiling),
    (
        E2024,
        "never_type_fallback_flowing_into_unsafe",
        ChangesMeaning,
    ),
    (
        E2024,
        "rust_2024_guarded_string_incompatible_syntax",
        StopsCompiling,
    ),
    (E2024, "rust_2024_incompatible_pat", StopsCompiling),
    (E2024, "rust_2024_prelude_collisions", ChangesMeaning),
    (E2024, TAIL_TEMPORARY, ChangesMeaning),
    (E2024, "unsafe_attr_outside_unsafe", StopsCompiling),
];

impl Migration {
    /// Plans the move of `krate` to `edition`, up or down.
    pub fn plan(krate: &Crate, edition: Edition) -> Result<Self> {
        let mut migration = Self::default();
        if krate.edition == edition {
            return Ok(migration);
        }
        for diagnostic in diagnostics::parse(&lint(krate, edition)?) {
            let code = diagnostic.code.as_ref().map_or("", |code| &code.code);
            if let Some(&(_, lint, effect)) = LINTS.iter().find(|(_, lint, _)| *lint == code) {
                let is_mended = krate.edition < edition && migration.mend(krate, lint, &diagnostic);
                if !is_mended && effect == ChangesMeaning {
                    let problem = "would behave differently in";
                    migration.hazards.push(Hazard {
                        refusal: refusal(krate, edition, problem, &diagnostic),
                        is_expr_fragment: lint == EXPR_FRAGMENT,
                    });
                }
            } else if diagnostics::is_error(&diagnostic) {
                return Err(refusal(krate, edition, "is not valid in", &diagnostic).into());
            }
        }
        Ok(migration)
    }

    /// Takes a fix for `diagnostic`, if there is one that is sure to be right.
    fn mend(&mut self, krate: &Crate, lint: &str, diagnostic: &Diagnostic) -> bool {
        // Braces in a literal are escaped on tokens, which unlike rustc's fix keeps the payload.
        if lint == PANIC_MESSAGE && diagnostic.message.contains("contains") {
            return true;
        }
        let edits = if lint == TAIL_TEMPORARY {
            let is_temporary = |span: &&DiagnosticSpan| {
                span.label
                    .as_ref()
                    .is_some_and(|label| label.contains("stored in a temporary"))
            };
            let park = |span| {
                let edits = temporaries::outlive_locals(&file_of(krate, span), edit(span).bytes)?;
                Some(edits.into_iter().map(|edit| (span, edit)).collect_vec())
            };
            let edits: Option<Vec<_>> = diagnostic
                .spans
                .iter()
                .filter(is_temporary)
                .map(park)
                .collect();
            edits
                .filter(|edits| !edits.is_empty())
                .map(|edits| edits.concat())
        } else {
            suggestion(diagnostic).map(|spans| spans.iter().map(|s| (s, edit(s))).collect())
        };
        for (span, edit) in edits.iter().flatten() {
            let file = file_of(krate, span);
            let file = file.canonicalize().unwrap_or(file);
            self.edits.entry(file).or_default().push(edit.clone());
        }
        edits.is_some()
    }
}

fn suggestion(diagnostic: &Diagnostic) -> Option<&[DiagnosticSpan]> {
    let is_certain = |span: &DiagnosticSpan| {
        span.suggestion_applicability == Some(Applicability::MachineApplicable)
    };
    // Of the two fixes for `panic!(value)`, only this one keeps the payload's type.
    let keeps_payload = |span: &DiagnosticSpan| edit(span).replacement.contains("panic_any");
    let suggestions = || diagnostic.children.iter().map(|child| &child.spans[..]);
    (suggestions().find(|spans| spans.iter().any(keeps_payload)))
        .or_else(|| suggestions().find(|spans| !spans.is_empty() && spans.iter().all(is_certain)))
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
    Refusal {
        krate: krate.name.clone(),
        place: (places.find(|place| place.file.starts_with(krate.package_folder()))).unwrap_or(
            Place {
                file: krate.root_file.clone(),
                line: 1,
            },
        ),
        problem: format!(
            "this {own} code {problem} edition {edition}: {}",
            diagnostic.message
        ),
        advice: format!("bundle with `--edition {own}`, or rewrite it to suit both editions"),
    }
}

/// Whether `diagnostic` is about code that compiles in both editions but does something else.
pub fn changes_meaning(diagnostic: &Diagnostic) -> bool {
    let is_about = |lint| {
        diagnostic
            .code
            .as_ref()
            .is_some_and(|code| code.code == lint)
    };
    let mut lints = LINTS.iter().filter(|(_, lint, _)| *lint != EXPR_FRAGMENT);
    lints.any(|&(_, lint, effect)| effect == ChangesMeaning && is_about(lint))
}

fn lint(krate: &Crate, edition: Edition) -> Result<String> {
    let cache = krate.cache()?.join(format!("edition-{edition}.json"));
    run(&cache, [krate.edition, edition], |_, older| {
        eprintln!("{:>12} {} to edition {edition}", "Migrating", krate.name);
        Ok(krate.invocation.replay(&krate.root_file, older.year()))
    })
}

/// What the lints between two editions find, kept in the file `cache`.
///
/// `prepare` gets a scratch folder and the older edition, and returns the rustc to run.
pub fn run(
    cache: &Path,
    [one, other]: [Edition; 2],
    prepare: impl FnOnce(&Path, Edition) -> Result<Command>,
) -> Result<String> {
    if let Ok(findings) = fs::read_to_string(cache) {
        return Ok(findings);
    }
    let (older, newer) = (one.min(other), one.max(other));
    let scratch = tempfile::tempdir()?;
    let mut rustc = prepare(scratch.path(), older)?;
    rustc.args(["--emit=metadata", "--error-format=json", "--out-dir"]);
    rustc.arg(scratch.path());
    for (since, lint, _) in LINTS {
        if older < *since && *since <= newer {
            rustc.args(["--force-warn", lint]);
        }
    }
    let output = rustc.output().context("cannot run rustc")?;
    let findings = String::from_utf8_lossy(&output.stderr).into_owned();
    let has_errors = diagnostics::parse(&findings).any(|d| diagnostics::is_error(&d));
    ensure!(
        output.status.success() || has_errors,
        "rustc ended with {}: {findings}",
        output.status
    );
    write_whole(cache, &findings)?;
    Ok(findings)
}
