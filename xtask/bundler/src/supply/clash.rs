//! Crates that would exist twice: inlined, and again under one of the judge's.
//!
//! That does no harm until a type of one copy meets the other, which only rustc can tell.

use anyhow::Result;
use itertools::Itertools;

use super::Supply;
use crate::model::graph::{CrateGraph, CrateId};
use crate::model::refusal::Error;

impl Supply<'_> {
    /// If `error` is rustc's, runs `build` again with more of the judge's crates inlined.
    pub(super) fn resolve_clashes<T>(
        &mut self,
        graph: &mut CrateGraph,
        mut error: Error,
        build: impl Fn(&CrateGraph) -> Result<T>,
    ) -> Result<T, Error> {
        if !matches!(error, Error::Rejected { .. }) {
            return Err(error);
        }
        let clashes = clashes(graph);
        let twice = Vec::from_iter(clashes.iter().map(|clash| clash.twice).unique());
        // Most are harmless, so each is tried alone before all together.
        let alone = twice.iter().map(std::slice::from_ref);
        for chosen in alone.chain((twice.len() > 1).then_some(&twice[..])) {
            let chosen = Vec::from_iter(clashes.iter().filter(|it| chosen.contains(&it.twice)));
            for clash in &chosen {
                graph[clash.user].is_supplied = false;
            }
            if let Ok(built) = build(graph) {
                for Clash { user, twice } in chosen {
                    let twice = graph[*twice].release();
                    let why = format!("it shares types with {twice}, which is inlined");
                    self.obstacles.insert(*user, why);
                }
                return Ok(built);
            }
            for clash in chosen {
                graph[clash.user].is_supplied = true;
            }
        }
        if let Error::Rejected { errors, .. } = &mut error {
            errors.extend(clashes.iter().map(|Clash { user, twice }| {
                let (user, twice) = (&graph[*user].name, graph[*twice].release());
                format!("  note: {twice} is inlined, and the judge's {user} has a copy of its own")
            }));
        }
        Err(error)
    }
}

struct Clash {
    /// One of the judge's crates.
    user: CrateId,
    /// An inlined crate that it depends on.
    twice: CrateId,
}

/// Those whose inlined crate is nearest to the binary come first.
fn clashes(graph: &CrateGraph) -> Vec<Clash> {
    let mut inlined = graph.inlined();
    inlined.retain(|&id| !graph[id].is_proc_macro);
    let supplied = graph.ids().filter(|&id| graph[id].is_supplied);
    let below = supplied.map(|id| (id, graph.all_below(id))).collect_vec();
    let pairs = inlined.into_iter().cartesian_product(&below);
    let clashing = pairs.filter(|(twice, (_, below))| below.contains(twice));
    let clash = |(twice, &(user, _))| Clash { user, twice };
    clashing.map(clash).collect()
}
