//! Keeping lints from failing a bundle, or from filling the judge's log.
//!
//! Cargo caps the lints of other people's crates, a manifest may allow some, and rustc spares
//! another crate's macros. None of that holds in one file, so its header allows what rustc finds.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use super::generate::{Source, lint_flags};
use crate::cargo::diagnostics;
use crate::cargo::lints::{Catalogue, UNUSED};
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, Crate, CrateGraph};
use crate::model::request::Options;

const UNKNOWN: &str = "unknown_lints";

/// Has the header of `printed` allow the lints that fire in it, going by what rustc `said`.
pub fn silence(graph: &CrateGraph, said: Vec<Diagnostic>, printed: &mut Printed) -> Result<()> {
    let catalogue = Catalogue::of(&graph[BINARY], printed.edition)?;
    let fired = said.into_iter().filter(|it| !diagnostics::is_error(it));
    let fired = fired.filter_map(|warning| warning.code.filter(|it| it.explanation.is_none()));
    let mut lints = BTreeSet::from_iter(fired.map(|it| catalogue.shortest(&it.code).into()));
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

/// What rustc says of the bundle `text` as the judge builds it. No `allow` hides the lints
/// that are `forced`.
pub fn findings(
    graph: &CrateGraph,
    edition: Edition,
    options: &Options,
    text: &str,
    forced: &[&str],
) -> Result<Vec<Diagnostic>> {
    let binary = &graph[BINARY];
    let mut rustc = binary.invocation.command_for_target();
    for id in graph.supplied() {
        let Crate { name, artifact, .. } = &graph[id];
        rustc.arg(format!("--extern={name}={}", artifact.display()));
    }
    rustc.args(binary.invocation.flags("-L"));
    rustc.args(lint_flags(binary)?);
    rustc.args(forced.iter().flat_map(|lint| ["--force-warn", lint]));
    // Cargo's check left no code of the judge's crates to link.
    rustc.args(["-O", "--emit=metadata", "--edition", edition.year()]);
    options.set_for(&mut rustc);
    let (_, said) = Source::new(text).compile(&mut rustc, binary)?;
    Ok(diagnostics::parse(&said).collect())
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
