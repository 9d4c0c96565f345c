//! Asking rustc where a crate's meaning depends on its edition.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;

use crate::cargo::cache::digest;
use crate::cargo::cache::write_whole;
use crate::cargo::diagnostics;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, Crate};
use crate::model::program::Program;
use crate::model::progress::{Progress, Report};

/// What happens to code that a lint points at, if it crosses the lint's edition unfixed.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    StopsCompiling,
    ChangesMeaning,
}
use Edition::{E2018, E2021, E2024};
use Effect::{ChangesMeaning, StopsCompiling};

pub const EXPR_FRAGMENT: &str = "edition_2024_expr_fragment_specifier";
pub const IF_LET: &str = "if_let_rescope";
pub const PANIC_MESSAGE: &str = "non_fmt_panics";
pub const TAIL_TEMPORARY: &str = "tail_expr_drop_order";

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
    (E2024, IF_LET, ChangesMeaning),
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

pub fn lint_of(diagnostic: &Diagnostic) -> (&'static str, Option<Effect>) {
    let code = diagnostic.code.as_ref().map_or("", |code| &code.code);
    let lint = LINTS.iter().find(|(_, lint, _)| *lint == code);
    lint.map_or(("", None), |&(_, lint, effect)| (lint, Some(effect)))
}

/// Whether `diagnostic` is about code that compiles in both editions but does something else.
pub fn changes_meaning(diagnostic: &Diagnostic) -> bool {
    let (lint, effect) = lint_of(diagnostic);
    lint != EXPR_FRAGMENT && effect == Some(ChangesMeaning)
}

/// What the lints find in `krate` on its way to `edition`.
pub fn of_crate(krate: &Crate, edition: Edition, report: Report) -> Result<String> {
    let cache = krate.cache()?.join(format!("edition-{edition}.json"));
    run(&cache, [krate.edition, edition], |_, older| {
        report(Progress::Step {
            verb: "Migrating",
            object: format!("{} to edition {edition}", krate.name),
        });
        Ok(krate.invocation.replay(&krate.root_file, older.year()))
    })
}

/// What the lints between two `editions` find in a whole bundle.
pub fn of_bundle(program: &Program, text: &str, editions: [Edition; 2]) -> Result<Vec<Diagnostic>> {
    let binary = &program.graph[BINARY];
    let cache = binary
        .cache()?
        .join(digest((text, editions.map(Edition::year))));
    let findings = run(&cache, editions, |scratch, older| {
        fs::write(scratch.join("main.rs"), text)?;
        let mut rustc = binary.invocation.command();
        rustc.arg(scratch.join("main.rs")).args([
            "-O",
            "--cap-lints=allow",
            "--edition",
            older.year(),
        ]);
        Ok(rustc)
    })?;
    Ok(diagnostics::parse(&findings).collect())
}

/// What the lints between two editions find, kept in the file `cache`.
///
/// `prepare` gets a scratch folder and the older edition, and returns the rustc to run.
fn run(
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
