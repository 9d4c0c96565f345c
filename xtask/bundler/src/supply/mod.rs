//! Leaving out the crates that the judge has itself.

mod advice;
mod clash;

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;

pub use self::advice::advise;
use crate::cargo::pinned::Project;
use crate::emit::print::Printed;
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{JudgeCrate, Offer, Options, Target};

/// Which crates are left to the judge, and why the others are not.
pub struct Supply<'o> {
    /// With none, the bundle is std-only.
    offer: Option<&'o Offer>,
    /// The crates that the judge has in a compatible version.
    candidates: Vec<(CrateId, &'static JudgeCrate)>,
    obstacles: BTreeMap<CrateId, String>,
    target: &'o Target,
    report: Report<'o>,
}

impl<'o> Supply<'o> {
    /// Marks the crates of `graph` that the bundle can do without, as far as their versions tell.
    pub fn choose(
        graph: &mut CrateGraph,
        target: &'o Target,
        options: &'o Options,
        report: Report<'o>,
    ) -> Self {
        let offer = options.offers.first().filter(|_| options.judge_crates);
        let (mut candidates, mut obstacles) = (Vec::new(), BTreeMap::new());
        for (id, offer) in graph.ids().filter_map(|id| Some((id, offer?))) {
            match counterpart(graph, id, offer) {
                Ok(theirs) => {
                    graph[id].is_supplied = !only_writes_library_code(graph, id);
                    candidates.push((id, theirs));
                }
                Err(obstacle) => obstacles.extend([(id, obstacle)]),
            }
        }
        Self {
            offer,
            candidates,
            obstacles,
            target,
            report,
        }
    }

    /// Runs `build` until the choice of crates holds. A bundle that names none of the judge's
    /// needs no scratch project, and so no network.
    pub fn attempt<T>(
        &mut self,
        graph: &mut CrateGraph,
        build: impl Fn(&CrateGraph) -> Result<T>,
        text_of: impl Fn(&T) -> String,
    ) -> Result<T, Error> {
        let mut outcome = build(graph);
        let mut wanted = self.candidates.clone();
        if let Ok(built) = &outcome {
            let named = named_in(graph, &text_of(built), wanted.iter().map(|it| it.0));
            if named.is_empty() {
                return Ok(outcome?);
            }
            wanted.retain(|(id, _)| graph[*id].is_supplied || named.contains(id));
        }
        let supplied = graph.supplied();
        self.confirm(graph, &wanted);
        if graph.supplied() != supplied {
            outcome = build(graph);
        }
        outcome.or_else(|error| self.resolve_clashes(graph, error.into(), build))
    }

    /// Marks those of `wanted` that the judge has with every feature used, as Cargo finds out.
    fn confirm(&mut self, graph: &mut CrateGraph, wanted: &[(CrateId, &JudgeCrate)]) {
        let Some(Offer { judge, .. }) = self.offer.filter(|_| !wanted.is_empty()) else {
            return;
        };
        let pins = wanted.iter().map(|&(_, theirs)| (theirs, Vec::new()));
        let features = Project::new(self.target, pins).features();
        let features = features.inspect_err(|error| {
            (self.report)(Progress::Warning(format!(
                "every crate is inlined, as Cargo cannot get those of {judge}: {error:#}"
            )));
        });
        for &(id, theirs) in wanted {
            graph[id].is_supplied = false;
            let Ok(features) = &features else { continue };
            let theirs = features.get(theirs.name).map_or(&[][..], Vec::as_slice);
            let is_missing = |it: &&str| !theirs.iter().any(|feature| feature == it);
            let missing = used_features(&graph[id]).filter(is_missing).join("`, `");
            if missing.is_empty() {
                graph[id].is_supplied = true;
            } else {
                let obstacle = format!("{judge} has it without `{missing}`");
                self.obstacles.insert(id, obstacle);
            }
        }
    }

    /// Says what became of each crate of `printed`, and returns the project that it builds in.
    pub fn conclude(&self, graph: &CrateGraph, printed: &Printed) -> Option<Project> {
        let (offer, report) = (self.offer?, self.report);
        for (id, _) in &printed.extents {
            if let (Owner::ThirdParty, Some(why)) = (graph[*id].owner, self.obstacles.get(id)) {
                let release = graph[*id].release();
                report(Progress::Note(format!("{release} is inlined: {why}")));
            }
        }
        let named = named_in(graph, &printed.text, graph.supplied());
        if named.is_empty() {
            return None;
        }
        let theirs = |id| counterpart(graph, id, offer).ok();
        let listed = named.iter().filter_map(|&id| theirs(id));
        let listed = listed.map(|it| format!("{} {}", it.name, it.version));
        let (judge, listed) = (offer.judge, listed.sorted().join(", "));
        report(Progress::Note(format!("{judge} supplies {listed}")));

        // What a procedural macro writes may name any other crate.
        let has_macros = named.iter().any(|&id| graph[id].is_proc_macro);
        let needed = if has_macros { graph.supplied() } else { named };
        let below = needed.into_iter().flat_map(|id| graph.all_below(id));
        let pins = below.unique().filter(|&id| graph[id].is_supplied);
        let pins = pins.filter_map(|id| Some((theirs(id)?, used_features(&graph[id]).collect())));
        Some(Project::new(self.target, pins))
    }
}

/// The crate of `offer` that can stand in for `id`, features aside, or why there is none.
fn counterpart(
    graph: &CrateGraph,
    id: CrateId,
    offer: &Offer,
) -> Result<&'static JudgeCrate, String> {
    let (krate, judge) = (&graph[id], offer.judge);
    let is_namesake = |theirs: &&JudgeCrate| theirs.name == krate.package_field("NAME");
    let Some(theirs) = offer.crates.iter().find(is_namesake) else {
        return Err(format!("{judge} does not supply it"));
    };
    if !theirs.is_compatible_with(krate.package_field("VERSION")) {
        return Err(format!("{judge} has version {}", theirs.version));
    }
    let mut below = graph.all_below(id).into_iter().map(|it| &graph[it]);
    match below.find(|it| !it.is_published) {
        None => Ok(theirs),
        Some(copy) => Err(format!("your {} is not the one from crates.io", copy.name)),
    }
}

/// `default` only stands for other features.
fn used_features(krate: &Crate) -> impl Iterator<Item = &str> {
    let cfgs = krate.cfgs.iter();
    let features = cfgs.filter_map(|it| it.strip_prefix("feature="));
    features.filter(|it| *it != "default").sorted()
}

/// Whether `id` is a procedural macro or its front, such as thiserror, that only the user's
/// libraries call. What it writes there mostly stands without it.
fn only_writes_library_code(graph: &CrateGraph, id: CrateId) -> bool {
    let below = &graph[id].externs;
    let is_front = !below.is_empty() && below.values().all(|&it| graph[it].is_proc_macro);
    let is_user = |&user: &CrateId| graph[user].externs.values().contains(&id);
    let mut users = graph.ids().filter(is_user);
    (is_front || graph[id].is_proc_macro) && users.all(|it| graph[it].owner == Owner::Library)
}

/// Those of `crates` whose names occur in the code of `text`.
fn named_in(
    graph: &CrateGraph,
    text: &str,
    crates: impl IntoIterator<Item = CrateId>,
) -> Vec<CrateId> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let words = |line| str::split(line, |c: char| !c.is_alphanumeric() && c != '_');
    let words = text.lines().filter(is_code).flat_map(words);
    let is_named = |&id: &CrateId| words.clone().contains(&graph[id].name.as_str());
    crates.into_iter().filter(is_named).collect()
}
