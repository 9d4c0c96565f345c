//! Keeping lints from failing a bundle, or from filling the judge's log.
//!
//! Cargo caps the lints of other people's crates, a manifest may allow some, and rustc spares
//! another crate's macros. None of that holds in one file, so its header allows what rustc finds.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

use crate::cargo::diagnostics;
use crate::cargo::lints::{Catalogue, UNUSED};
use crate::emit::print::Printed;
use crate::model::graph::{BINARY, CrateGraph};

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
