//! Leaving out the crates that the judge has itself.

mod advice;
mod clash;

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

pub use self::advice::advise;
use crate::cargo::pinned::Project;
use crate::emit::print::Printed;
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::progress::{Progress, Report};
use crate::model::request::{JudgeCrate, Offer, Options, Target};

/// Which crates are left to the judge, and why the others are not.
#[derive(Default)]
pub struct Supply<'o> {
    /// With none, the bundle is std-only.
    offer: Option<&'o Offer>,
    obstacles: BTreeMap<CrateId, String>,
}

impl<'o> Supply<'o> {
    /// Marks the crates of `graph` that the bundle can do without.
    pub fn choose(
        graph: &mut CrateGraph,
        target: &Target,
        options: &'o Options,
        report: Report,
    ) -> Self {
        let Some(offer) = options.offers.first().filter(|_| options.judge_crates) else {
            return Self::default();
        };
        let (mut candidates, mut obstacles) = (Vec::new(), BTreeMap::new());
        for id in graph.ids() {
            match counterpart(graph, id, offer) {
                Ok(theirs) => candidates.push((id, theirs)),
                Err(obstacle) => obstacles.extend([(id, obstacle)]),
            }
        }
        if !candidates.is_empty() {
            let pins = candidates.iter().map(|&(_, theirs)| (theirs, Vec::new()));
            let features = match Project::new(target, pins).features() {
                Ok(features) => features,
                Err(error) => {
                    let judge = offer.judge;
                    report(Progress::Warning(format!(
                        "every crate is inlined, as Cargo cannot get those of {judge}: {error:#}"
                    )));
                    return Self::default();
                }
            };
            for (id, theirs) in candidates {
                let has = |it: &&str| {
                    features
                        .get(theirs.name)
                        .is_some_and(|all| all.iter().any(|f| f == it))
                };
                let missing = used_features(&graph[id]).filter(|it| !has(it)).join("`, `");
                if missing.is_empty() {
                    graph[id].is_supplied = true;
                } else {
                    obstacles.insert(id, format!("{} has it without `{missing}`", offer.judge));
                }
            }
        }
        Self {
            offer: Some(offer),
            obstacles,
        }
    }

    /// Says what became of each crate of `printed`, and returns the project that it builds in.
    pub fn conclude(
        &self,
        graph: &CrateGraph,
        target: &Target,
        printed: &Printed,
        report: Report,
    ) -> Option<Project> {
        let offer = self.offer?;
        for (id, _) in &printed.extents {
            if let (Owner::ThirdParty, Some(why)) = (graph[*id].owner, self.obstacles.get(id)) {
                report(Progress::Note(format!(
                    "{} is inlined: {why}",
                    graph[*id].release()
                )));
            }
        }
        let named = named_in(graph, printed);
        if named.is_empty() {
            return None;
        }
        let theirs = |id| counterpart(graph, id, offer).ok();
        let listed = named.iter().filter_map(|&id| theirs(id));
        let listed = listed
            .map(|it| format!("{} {}", it.name, it.version))
            .sorted();
        report(Progress::Note(format!(
            "{} supplies {}",
            offer.judge,
            listed.format(", ")
        )));

        // What a procedural macro writes may name any other crate.
        let has_macros = named.iter().any(|&id| graph[id].is_proc_macro);
        let needed = if has_macros { graph.supplied() } else { named };
        let below = needed.into_iter().flat_map(|id| graph.below(id, |_| true));
        let pins = below.unique().filter(|&id| graph[id].is_supplied);
        let pins = pins.filter_map(|id| Some((theirs(id)?, used_features(&graph[id]).collect())));
        Some(Project::new(target, pins))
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
    let below = graph.below(id, |_| true);
    match below.into_iter().find(|&it| !graph[it].is_published) {
        None => Ok(theirs),
        Some(copy) => Err(format!(
            "your {} is not the one from crates.io",
            graph[copy].name
        )),
    }
}

/// `default` only stands for other features.
fn used_features(krate: &Crate) -> impl Iterator<Item = &str> {
    let features = krate
        .cfgs
        .iter()
        .filter_map(|it| it.strip_prefix("feature="));
    features.filter(|it| *it != "default").sorted()
}

/// The judge's crates whose names occur in `printed`.
fn named_in(graph: &CrateGraph, printed: &Printed) -> Vec<CrateId> {
    let code = printed
        .text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: HashSet<_> = words.collect();
    let mut supplied = graph.supplied();
    supplied.retain(|&id| words.contains(graph[id].name.as_str()));
    supplied
}
