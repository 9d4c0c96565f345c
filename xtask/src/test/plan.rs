//! Which problems `test` judges, and on which cases.

use std::path::{Path, PathBuf};
use std::{fs, mem};

use anyhow::{Result, anyhow, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

use super::Args;
use crate::misuse::Misuse;
use crate::problem::{Case, Problem};
use crate::resolve::{self, Named, Overrides, Subject};
use crate::show;
use crate::workspace::{Workspace, folder_of};

/// A name, and its problem unless that cannot be read. It must hold up no other.
type Item = (String, Result<Problem>);

pub struct Plan {
    pub problems: Vec<Item>,
    /// Their packages' folders.
    pub packages: Vec<PathBuf>,
    /// Where all problems are meant, the folders of those that Cargo cannot read.
    pub broken: Vec<String>,
    pub examples_without_cases: usize,
}

impl Plan {
    pub fn new(workspace: &Workspace, args: &Args) -> Result<Self> {
        let overrides = Overrides {
            cases: args.cases.as_deref(),
            needs_site: args.bundled,
            ..args.selection.overrides()
        };
        let item = |it: Subject| (it.name(), resolve::problem(workspace, it, &overrides));
        let named = args.selection.among(workspace, &args.problems)?;
        let (mut problems, mut examples_without_cases) = (Vec::new(), 0);
        for &named in &named {
            match named {
                Named::Program(subject) => problems.push(item(subject)),
                Named::Package(package) => {
                    let mut all = all_of(package, &item);
                    let is_library = resolve::is_library(package);
                    examples_without_cases += all
                        .extract_if(.., |it| is_library && lacks_cases(it))
                        .count();
                    problems.extend(all);
                }
            }
        }
        if let Some(name) = &args.case {
            let mut known = Vec::new();
            problems.retain_mut(|(_, problem)| {
                let Ok(problem) = problem else { return true };
                known.extend(problem.cases.iter().map(|case| show::printable(&case.name)));
                problem.cases = called(name, mem::take(&mut problem.cases));
                !problem.cases.is_empty()
            });
            ensure!(!problems.is_empty(), Misuse::unknown("case", name, known));
        }
        Ok(Self {
            problems,
            examples_without_cases,
            packages: named
                .iter()
                .map(|it| folder_of(it.package()).into())
                .collect(),
            broken: args.selection.missed(workspace, &args.problems),
        })
    }
}

/// The package's solution, or else each of its contestants. A `main.rs` that has no cases while the
/// binaries beside it do is no solution, but what `cargo new` left there.
fn all_of(package: &Package, item: &impl Fn(Subject) -> Item) -> Vec<Item> {
    let others = Subject::contestants(package)
        .into_iter()
        .filter(|it| it.variant().is_some());
    let others = others.map(item).collect_vec();
    let is_left_over = |it: &Item| {
        package.default_run.is_none() && lacks_cases(it) && !others.iter().all(lacks_cases)
    };
    match Subject::solution(package).map(item) {
        Ok(solution) if !is_left_over(&solution) => vec![solution],
        _ if others.is_empty() => vec![(
            package.name.to_string(),
            Err(anyhow!("{} has no binary", package.name)),
        )],
        _ => others,
    }
}

fn lacks_cases((_, problem): &Item) -> bool {
    problem.as_ref().is_ok_and(|it| it.cases.is_empty())
}

/// The case with this name; without one, those whose name or input's path ends in it,
/// whose input it leads to, or which have it as their number.
fn called(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    if cases.iter().any(|case| case.name == name) {
        cases.retain(|case| case.name == name);
    } else {
        let file = fs::canonicalize(name).ok();
        cases.retain(|case| {
            let is_file = file.is_some() && case.input.canonicalize().ok() == file;
            let is_number = name
                .parse::<u64>()
                .is_ok_and(|it| case.name.parse() == Ok(it));
            is_file
                || is_number
                || Path::new(&case.name).ends_with(name)
                || case.input.ends_with(name)
        });
    }
    cases
}
