//! Finding the workspace's workloads, and those that the command line asks for.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::suite::{Suite, Workload};
use crate::misuse::Misuse;
use crate::resolve::{self, Named, Subject};
use crate::workspace::Workspace;

const HOW_TO_START: &str = "list them in the package's benches/NAME.toml, where NAME is the \
    binary or example to measure\n  \
    help: `stress PROBLEM --max` measures a problem without them";

/// A program and its suite.
pub struct Benchmark<'w> {
    pub subject: Subject<'w>,
    pub suite: Suite,
}

/// Every binary and example that has a suite. There must be one.
pub fn discover(workspace: &Workspace) -> Result<Vec<Benchmark<'_>>> {
    let mut all = Vec::new();
    for subject in workspace.packages.iter().flat_map(Subject::all_of) {
        let file = Suite::file(subject);
        if file.exists() {
            let suite = Suite::read(&file)?;
            all.push(Benchmark { subject, suite });
        }
    }
    all.retain(|it| !it.suite.workloads.is_empty());
    ensure!(!all.is_empty(), "no program has workloads; {HOW_TO_START}");
    Ok(all)
}

/// The filters that were `typed`, or else the current folder's problem. Each must fit a workload.
pub fn filters(workspace: &Workspace, all: &[Benchmark], typed: &[String]) -> Result<Vec<String>> {
    let checked = |filter: &String| {
        let is_known = |filter: &str| all.iter().any(|it| !it.chosen(&[filter]).is_empty());
        if is_known(filter) {
            return Ok(filter.clone());
        }
        match Named::find(workspace, filter).map(|it| it.name()) {
            Ok(name) if is_known(&name) => Ok(name),
            Ok(name) => Err(Misuse(format!("{name} has no workloads; {HOW_TO_START}"))),
            Err(_) => {
                let known = all.iter().flat_map(|it| {
                    let workloads = it.suite.workloads.iter();
                    workloads.flat_map(|workload| it.names(workload))
                });
                Err(Misuse::unknown("workload", filter, known))
            }
        }
    };
    let current = resolve::current(workspace).filter(|_| typed.is_empty());
    let current = current.map(|package| package.name.to_string());
    Ok(typed.iter().chain(&current).map(checked).try_collect()?)
}

impl Benchmark<'_> {
    /// The workloads that any filter fits; all of them if there is no filter.
    pub fn chosen(&self, filters: &[impl AsRef<str>]) -> Vec<&Workload> {
        let fits = |filter: &str, workload| self.names(workload).iter().any(|name| name == filter);
        let is_chosen = |it| filters.is_empty() || filters.iter().any(|f| fits(f.as_ref(), it));
        let workloads = self.suite.workloads.iter();
        workloads.filter(|&it| is_chosen(it)).collect()
    }

    /// What the workload's files are called: its name, after the program's if another shares it.
    pub fn file_stem(&self, workload: &Workload, all: &[Benchmark]) -> String {
        let workloads = all.iter().flat_map(|it| &it.suite.workloads);
        let namesakes = workloads.filter(|it| it.name == workload.name);
        match namesakes.exactly_one() {
            Ok(_) => workload.name.clone(),
            Err(_) => format!("{}-{}", self.subject.name(), workload.name),
        }
    }

    fn names(&self, workload: &Workload) -> [String; 4] {
        [
            self.subject.package.name.to_string(),
            self.subject.target.name.clone(),
            self.subject.name(),
            workload.name.clone(),
        ]
    }
}
