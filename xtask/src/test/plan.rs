//! Which binaries `test` judges, and on which cases.

use std::path::Path;

use anstream::eprintln;
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

use super::Args;
use crate::judge::{Case, CaseFolder};
use crate::misuse::Misuse;
use crate::show;
use crate::subject::{Pick, Subject};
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
        if let Some(folder) = &args.cases {
            let message = format!(
                "--cases takes a folder, and {} is not one",
                folder.display()
            );
            ensure!(folder.is_dir(), Misuse(message));
        }
        let mut without_binary = Vec::new();
        let subjects = match (&args.bin, &args.example) {
            (Some(name), _) => Pick::Bin(name).among(workspace, &args.problems)?,
            (_, Some(name)) => Pick::Example(name).among(workspace, &args.problems)?,
            _ => {
                let packages = workspace.select(&args.problems)?.into_iter();
                without_binary.extend(
                    packages
                        .clone()
                        .filter(|it| Subject::solutions(it).is_empty()),
                );
                packages.flat_map(Subject::solutions).collect()
            }
        };
        let plan = |subject| Plan {
            subject,
            folder: match &args.cases {
                Some(folder) => CaseFolder::within(folder, workspace, subject),
                None => CaseFolder::of(workspace, subject),
            },
        };
        let mut plans = subjects.into_iter().map(plan).collect_vec();
        if let Some(name) = &args.case {
            let mut known = Vec::new();
            plans.retain(|plan| {
                let cases = plan.folder.cases().unwrap_or_default();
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

impl Plan<'_> {
    pub fn cases(&self, args: &Args) -> Result<Vec<Case>> {
        let cases = self.folder.cases()?;
        if let Some(name) = &args.case {
            return Ok(called(name, cases));
        }
        for (path, why) in self.folder.ignored_answers(&cases)? {
            eprintln!("warning: {} is ignored: {why}", show::path(&path));
        }
        Ok(cases)
    }
}

/// The case with this name; without one, those whose name or input's path ends in it.
fn called(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    if cases.iter().any(|case| case.name == name) {
        cases.retain(|case| case.name == name);
    } else {
        cases.retain(|case| Path::new(&case.name).ends_with(name) || case.input.ends_with(name));
    }
    cases
}
