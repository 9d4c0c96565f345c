//! A file, a folder or a URL as the name of a problem.

use std::path::{self, Path, PathBuf};

use itertools::Itertools;

use super::here::{depth, package_at, problems};
use super::{Named, Overrides, Subject};
use crate::problem::Problem;
use crate::sites::Address;
use crate::workspace::{Workspace, layout};

/// Whether `name` is written as a path, and leads somewhere.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', '\\']) && Path::new(name).exists()
}

/// The manifest above the path `name`, so that it can be named from outside its workspace.
pub fn manifest_for(name: &str) -> Option<PathBuf> {
    let path = path::absolute(name).ok().filter(|_| is_path(name))?;
    layout::manifest_above(&layout::normalised(&path))
}

/// The one program whose source, helper or cases are at `path`, or else the package there.
pub fn at_path<'w>(workspace: &'w Workspace, path: &Path) -> Option<Named<'w>> {
    let package = package_at(workspace, path)?;
    let has_it = |place: &Path| depth(place, path).is_some();
    let helpers = Subject::helpers(package);
    let mut programs = Subject::all_of(package).filter(|it| !helpers.contains(&it.target.name));
    if let Some(program) = programs.find(|it| has_it(it.target.src_path.as_ref())) {
        return Some(Named::Program(program));
    }
    let owns = |it: &Subject| {
        let source = it.target.src_path.as_std_path();
        let has_folder = source.ends_with("main.rs") && !source.ends_with("src/main.rs");
        let is_used = |problem: Problem| {
            let mut helpers = problem
                .jury()
                .chain([&problem.generator, &problem.reference]);
            // The solution's folder of cases holds those of the other programs too.
            let mut cases = problem
                .case_places
                .iter()
                .filter(|_| it.variant().is_some());
            helpers.any(|it| has_it(&it.source)) || cases.any(|it| has_it(it))
        };
        has_folder && source.parent().is_some_and(has_it)
            || super::problem(workspace, *it, &Overrides::default()).is_ok_and(is_used)
    };
    let owners = Subject::contestants(package).into_iter().filter(owns);
    Some(
        owners
            .exactly_one()
            .map_or(Named::Package(package), Named::Program),
    )
}

/// The problems at `url`, or on another page of the same problem.
pub fn at_url<'w>(workspace: &'w Workspace, url: &str) -> Vec<Named<'w>> {
    let address = Address::parse(url);
    let fits = |named: &Named| {
        let label = named.label();
        let title = label.title.unwrap_or_default();
        label
            .url
            .is_some_and(|it| it == url || address.names_same_problem(&Address::parse(&it), &title))
    };
    let all = problems(workspace).into_iter().flat_map(|package| {
        let programs = Subject::all_of(package).map(Named::Program);
        programs.chain([Named::Package(package)])
    });
    all.filter(fits).collect()
}
