//! Which folders hold a program's cases.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::Subject;
use crate::cases::{self, Found};
use crate::problem::{Convention, Problem};
use crate::workspace::Workspace;

/// Adds to `found` the cases in `testdata/PACKAGE`, or in the same layout within the `chosen`
/// folder, where the package's and the program's level may be left out.
pub fn collect(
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
