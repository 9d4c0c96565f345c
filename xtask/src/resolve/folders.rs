//! Which folders hold a program's cases.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::Subject;
use super::compete::SuiteFile;
use crate::cases::{self, Found};
use crate::problem::{Case, Check, Convention, Problem};
use crate::workspace::Workspace;
use crate::workspace::layout::shortened;

/// Gives `problem` the cases in the `chosen` folder, or else those in all its usual places.
pub fn add_cases(
    workspace: &Workspace,
    subject: Subject,
    suite: Option<&SuiteFile>,
    chosen: Option<&Path>,
    convention: Convention,
    problem: &mut Problem,
) -> Result<()> {
    let mut found = Found::default();
    if let Check::Tools(tools) = &problem.check {
        let own = chosen.map(|it| it.join(&*subject.package.name));
        let chosen = own.filter(|it| it.is_dir()).or(chosen.map(Into::into));
        problem.case_folder = chosen.unwrap_or(tools.join("in"));
        problem.case_places.push(problem.case_folder.clone());
        found.cases = inputs_in(&problem.case_folder)?;
    } else {
        if let Some(suite) = suite.filter(|_| chosen.is_none()) {
            found = suite.cases()?;
            problem.case_places.push(suite.path.clone());
            problem.case_places.extend(suite.folders());
        }
        collect(workspace, subject, chosen, convention, &mut found, problem)?;
    }
    found.tell_apart();
    problem.cases = found.cases;
    problem.remarks.extend(found.remarks);
    Ok(())
}

/// A heuristic contest has no answers, so each text file is a case.
fn inputs_in(folder: &Path) -> Result<Vec<Case>> {
    let mut files = cases::files_in(folder)?;
    files.retain(|it| it.extension().is_none_or(|it| it == "txt" || it == "in"));
    let case = |input: PathBuf| {
        let below = input.strip_prefix(folder).unwrap_or(&input);
        Case {
            name: shortened(&below.with_extension("")),
            input,
            ..Case::default()
        }
    };
    Ok(files.into_iter().map(case).collect())
}

/// Adds to `found` the cases in `testdata/PACKAGE`, or in the same layout within the `chosen`
/// folder, where the package's and the program's level may be left out.
fn collect(
    workspace: &Workspace,
    subject: Subject,
    chosen: Option<&Path>,
    convention: Convention,
    found: &mut Found,
    problem: &mut Problem,
) -> Result<()> {
    let (package, name) = (subject.package, subject.target.name.as_str());
    let others = Subject::all_of(package).filter(|it| it.target.name != name);
    let mut strangers = others.flat_map(|it| it.short_names()).collect_vec();
    let folder = match chosen {
        None => workspace.testdata(&package.name),
        Some(folder) if folder.join(&*package.name).is_dir() => folder.join(&*package.name),
        Some(folder) => {
            strangers.extend(workspace.packages.iter().map(|it| it.name.as_str()));
            folder.into()
        }
    };

    let own = subject.short_names().into_iter().map(|it| folder.join(it));
    let mut own: Vec<PathBuf> = own.collect();
    let usual = own[0].clone();
    own.retain(|it| it.is_dir());
    let is_apart = match chosen {
        None => subject.variant().is_some(),
        Some(_) => (subject.variant().is_some() || subject.alias().is_some()) && !own.is_empty(),
    };
    if is_apart {
        for folder in &own {
            found.add(folder, &cases::files_in(folder)?, convention);
        }
        problem
            .case_places
            .extend(own.into_iter().chain([usual.clone()]).unique());
        problem.case_folder = usual;
        return Ok(());
    }

    // Beside `a`, the folder `b` is for a binary that is yet to be written.
    let has_subfolder = package.name != name && folder.join(name).is_dir();
    let is_own = |it: &str| {
        if has_subfolder {
            it == name
        } else {
            !strangers.contains(&it)
        }
    };
    found.add(&folder, &cases::files_within(&folder, is_own)?, convention);
    // There, a new case stays this program's when the package gets more.
    problem.case_folder = if has_subfolder {
        folder.join(name)
    } else {
        folder.clone()
    };
    problem.case_places.push(folder);
    Ok(())
}
