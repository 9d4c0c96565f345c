//! Pointing out the judge's crates when inlining them fails.

use itertools::Itertools;

use super::counterpart;
use crate::model::graph::{BINARY, CrateGraph, CrateId};
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{Offer, Options};

/// `error`, with a word on the judge's crates if leaving them out would remove its cause.
pub fn advise(mut error: Error, graph: &CrateGraph, options: &Options, report: Report) -> Error {
    let mut offers = options.offers.iter().filter(|_| !options.judge_crates);
    if let Some(advice) = offers.find_map(|offer| advice(&error, graph, offer)) {
        match &mut error {
            Error::Refused(refusal) => refusal.advice += &format!("\n  help: {advice}"),
            _ => report(Progress::Note(advice)),
        }
    }
    error
}

fn advice(error: &Error, graph: &CrateGraph, offer: &Offer) -> Option<String> {
    let is_offered = |&id: &CrateId| counterpart(graph, id, offer).is_ok();
    let offered = graph.ids().filter(is_offered).collect_vec();
    let kept = graph.below(BINARY, |id| !offered.contains(&id));
    let is_cause = |id: CrateId| match error {
        Error::Refused(refusal) => {
            refusal.krate == graph[id].name
                || refusal.problem.contains(&format!("`{}`", graph[id].name))
                || (graph[id].is_proc_macro && refusal.problem.contains("procedural macro"))
        }
        Error::TooLarge { shares, .. } => shares.iter().any(|(name, _)| *name == graph[id].name),
        Error::Rejected { errors, .. } => {
            let folder = graph[id].release().replace(' ', "-");
            errors.iter().any(|error| error.contains(&folder))
        }
        _ => false,
    };
    let direct = kept.iter().flat_map(|&id| graph[id].externs.values());
    let helps = |&id: &CrateId| {
        let mut gone = graph.all_below(id).into_iter();
        offered.contains(&id) && gone.any(|it| !kept.contains(&it) && is_cause(it))
    };
    let helpful = direct.copied().unique().filter(helps);
    let names = helpful.map(|id| graph[id].package_field("NAME"));
    let (names, judge) = (names.sorted().join(", "), offer.judge);
    (!names.is_empty()).then(|| {
        format!("{judge} supplies {names}, which `--judge {judge} --judge-crates` leaves out of the bundle")
    })
}
