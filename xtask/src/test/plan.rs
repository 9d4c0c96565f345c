//! Which binaries `test` judges, and on which cases.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

use super::Args;
use crate::judge::{Case, CaseFolder};
use crate::misuse::Misuse;
use crate::show;
use crate::subject::{Named, Pick, Subject};
use crate::workspace::Workspace;

pub struct Plan<'w> {
    pub subject: Subject<'w>,
    pub folder: CaseFolder,
}

pub struct Round<'w> {
    pub plans: Vec<Plan<'w>>,
    /// Problems that cannot be judged, and must hold up no other.
    pub without_binary: Vec<&'w Package>,
}

impl<'w> Round<'w> {
    pub fn plan(workspace: &'w Workspace, args: &Args) -> Result<Self> {
        let plan = |subject| Plan::new(workspace, subject, args);
        let (mut plans, mut without_binary) = (Vec::new(), Vec::new());
        let pick = args.bin.as_deref().map(Pick::Bin);
        if let Some(pick) = pick.or(args.example.as_deref().map(Pick::Example)) {
            plans.extend(pick.among(workspace, &args.problems)?.into_iter().map(plan));
        } else {
            for named in Named::all(workspace, &args.problems)? {
                let own = match named {
                    Named::Package(package) => Plan::all_for(workspace, package, args),
                    Named::Target(subject) => vec![plan(subject)],
                };
                without_binary.extend(own.is_empty().then_some(named.package()));
                plans.extend(own);
            }
        }
        if let Some(name) = &args.case {
            let mut known = Vec::new();
            plans.retain(|plan| {
                // Cases that cannot be read are reported in their turn.
                let Ok(cases) = plan.folder.cases() else {
                    return true;
                };
                known.extend(cases.iter().map(|case| show::printable(&case.name)));
                !called(name, cases).is_empty()
            });
            ensure!(!plans.is_empty(), Misuse::unknown("case", name, known));
        }
        Ok(Self {
            plans,
            without_binary,
        })
    }
}

impl<'w> Plan<'w> {
    fn new(workspace: &Workspace, subject: Subject<'w>, args: &Args) -> Self {
        let folder = CaseFolder::chosen(args.cases.as_deref(), workspace, subject);
        Self { subject, folder }
    }

    /// For the package's solution, or else for each of its binaries. A `main.rs` that has no
    /// cases while the binaries beside it do is no solution, but what `cargo new` left there.
    fn all_for(workspace: &Workspace, package: &'w Package, args: &Args) -> Vec<Self> {
        let plan = |subject| Self::new(workspace, subject, args);
        let lacks_cases = |plan: &Self| plan.folder.cases().is_ok_and(|cases| cases.is_empty());
        let others = Subject::contestants(package).into_iter();
        let others = others
            .filter(|it| it.variant().is_some())
            .map(plan)
            .collect_vec();
        let is_left_over = |solution: &Self| {
            package.default_run.is_none()
                && !others.iter().all(lacks_cases)
                && lacks_cases(solution)
        };
        match Subject::solution(package).map(plan) {
            Ok(solution) if !is_left_over(&solution) => vec![solution],
            _ => others,
        }
    }

    pub fn cases(&self, args: &Args) -> Result<Vec<Case>> {
        match &args.case {
            Some(name) => Ok(called(name, self.folder.cases()?)),
            None => self.folder.cases_with_warnings(),
        }
    }
}

/// The case with this name; without one, those whose name or input's path ends in it,
/// or whose input it leads to.
fn called(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    if cases.iter().any(|case| case.name == name) {
        cases.retain(|case| case.name == name);
    } else {
        let file = fs::canonicalize(name).ok();
        cases.retain(|case| {
            let is_file = file.is_some() && case.input.canonicalize().ok() == file;
            is_file || Path::new(&case.name).ends_with(name) || case.input.ends_with(name)
        });
    }
    cases
}
