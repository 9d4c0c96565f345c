//! Sparing the crates of a large library a build for the comparison, or one for each judge.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use itertools::Itertools;

use super::generate::is_before_1_89;
use crate::model::graph::{BINARY, Crate, CrateId};
use crate::model::program::Program;
use crate::model::request::Options;
use crate::prune::{Kept, Pruner};

/// Up to this many crates are built sooner than it is found out which of them are used.
const FEW_CRATES: usize = 12;

/// What the crates of a program need in order to be its reference.
pub struct Needs {
    /// Those that seem to hold no code of the bundle. What Cargo's check left stands in for them.
    pub spared: BTreeSet<CrateId>,
    /// Those whose code can depend on the judge's cfgs.
    pub judge_dependent: BTreeSet<CrateId>,
    /// rustc 1.85 wants them for a binary even when it links nothing.
    pub whole_libraries: bool,
}

impl Needs {
    pub fn of(program: &Program, options: &Options) -> Result<Self> {
        let whole_libraries = is_before_1_89(&program.graph[BINARY])?;
        let mut spared = BTreeSet::new();
        if program.crates.len() > FEW_CRATES
            && !whole_libraries
            && let Ok(live) =
                Pruner::new(program, &[], Vec::new(), false).find_live(&Kept::by_name())
        {
            spared.extend(program.crates.keys().filter(|id| !live.crates.contains(id)));
        }
        Ok(Self {
            spared,
            judge_dependent: judge_dependent(program, options)?,
            whole_libraries,
        })
    }
}

fn judge_dependent(program: &Program, options: &Options) -> Result<BTreeSet<CrateId>> {
    let names = &options.cfgs;
    let is_named_in = |line: &str| {
        !line.trim_start().starts_with("//") && names.iter().any(|name| line.contains(name))
    };
    let may_name = |krate: &Crate| -> Result<bool> {
        let names_one = |text: Vec<u8>| String::from_utf8_lossy(&text).lines().any(is_named_in);
        let texts = krate.invocation.files_read()?.into_iter().map(fs::read);
        Ok(texts.process_results(|mut texts| texts.any(names_one))?)
    };
    let (graph, mut naming) = (program.graph, Vec::new());
    for id in graph.ids().filter(|_| !names.is_empty()) {
        if graph[id].is_proc_macro || may_name(&graph[id])? {
            naming.push(id);
        }
    }
    // A macro takes the cfgs of the crate that calls it.
    let is_dependent = |&id: &CrateId| {
        !naming.is_empty() && graph.all_below(id).iter().any(|it| naming.contains(it))
    };
    Ok(graph.ids().filter(is_dependent).collect())
}
