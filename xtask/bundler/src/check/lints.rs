//! Keeping lints from failing a bundle, or from filling the judge's log.
//!
//! Cargo caps the lints of other people's crates, a manifest may allow some, and rustc spares
//! another crate's macros. None of that holds in one file, so its header allows what rustc finds.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;

use super::generate::{BUNDLE_FILE, lint_flags};
use crate::cargo::cache::{digest, write_whole};
use crate::cargo::diagnostics;
use crate::cargo::lints::{Catalogue, UNUSED};
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::request::Options;

const UNKNOWN: &str = "unknown_lints";

/// Has the header of `printed` allow the lints that fire in it, going by what rustc `said`.
pub fn silence(
    graph: &CrateGraph,
    edition: Edition,
    said: Vec<Diagnostic>,
    printed: &mut Printed,
) -> Result<()> {
    let catalogue = Catalogue::of(&graph[BINARY], edition)?;
    let fired = said.into_iter().filter(|it| !diagnostics::is_error(it));
    let fired = fired.filter_map(|warning| warning.code.filter(|it| it.explanation.is_none()));
    let mut lints: BTreeSet<String> = fired
        .map(|it| catalogue.shortest(&it.code).into())
        .collect();
    // rustc does not look into code for other targets.
    for (krate, _) in &printed.extents {
        let call = &graph[*krate].invocation;
        let lenient = ["--allow", "--warn", "-A", "-W"].map(|flag| call.values(flag));
        let lenient = lenient.into_iter().flatten().map(|it| it.replace('-', "_"));
        lints.extend(lenient.filter(|lint| catalogue.is_fatal(lint)));
    }
    printed.allow(for_any_rustc(lints));
    Ok(())
}

/// An older rustc may not know the `lints`, and would warn of that.
fn for_any_rustc(mut lints: BTreeSet<String>) -> impl Iterator<Item = String> {
    let may_be_new = lints.iter().any(|lint| lint != UNUSED);
    lints.remove(UNKNOWN);
    may_be_new.then(|| UNKNOWN.into()).into_iter().chain(lints)
}

/// What rustc says of the bundle `text` as the judge builds it, in JSON. No `allow` hides
/// the lints that are `forced`.
pub fn findings(
    graph: &CrateGraph,
    edition: Edition,
    options: &Options,
    text: &str,
    forced: &[&str],
) -> Result<String> {
    let flags = lint_flags(&graph[BINARY])?;
    let key = (
        &flags,
        forced,
        text,
        edition,
        &options.cfgs,
        &options.variables,
    );
    let cached = graph[BINARY].cache()?.join(digest(key));
    if let Ok(said) = fs::read_to_string(&cached) {
        return Ok(said);
    }
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join(BUNDLE_FILE);
    fs::write(&source, text)?;
    let mut rustc = graph.bundle_rustc();
    rustc.arg(format!("--remap-path-prefix={}=", scratch.path().display()));
    rustc.args(flags).arg(source);
    rustc.args(forced.iter().flat_map(|lint| ["--force-warn", lint]));
    rustc.args(["-O", "--emit=metadata", "--edition", edition.year()]);
    rustc.args(options.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
    rustc.envs(options.variables.iter().cloned());
    let output = rustc.arg("--out-dir").arg(scratch.path()).output();
    let output = output.context("cannot run rustc")?;
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    // A compiler that was interrupted has not said all.
    if output.status.code().is_some() {
        write_whole(&cached, &said)?;
    }
    Ok(said)
}

#[cfg(test)]
mod tests {
    use super::for_any_rustc;

    #[test]
    fn unknown_lints_are_allowed_first_and_only_beside_others() {
        let allowed = |lints: &[&str]| {
            Vec::from_iter(for_any_rustc(lints.iter().map(|&it| it.into()).collect()))
        };
        assert_eq!(allowed(&["unused"]), ["unused"]);
        assert_eq!(
            allowed(&["deprecated", "unknown_lints"]),
            ["unknown_lints", "deprecated"]
        );
    }
}
