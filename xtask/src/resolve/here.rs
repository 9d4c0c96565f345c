//! Which packages are problems, and which of them a folder belongs to.

use std::path::Path;

use cargo_metadata::{Package, Target};

use super::metadata::Metadata;
use super::{compete, is_library};
use crate::workspace::{Broken, Workspace, folder_of};

/// The packages with judge metadata; in a workspace without any, those with a binary. A
/// library counts if it has a folder of cases, or is all there is.
pub fn problems(workspace: &Workspace) -> Vec<&Package> {
    let is_marked = |it: &Package| Metadata::of(it).exists();
    let is_any_marked = workspace.packages.iter().any(is_marked);
    let is_problem = |it: &&Package| {
        let is_program = it.name != env!("CARGO_PKG_NAME") && it.targets.iter().any(Target::is_bin);
        let is_verified = is_library(it)
            && (workspace.packages.len() == 1 || workspace.testdata(&it.name).is_dir());
        is_marked(it) || compete::is_in(it) || is_verified || !is_any_marked && is_program
    };
    workspace.packages.iter().filter(is_problem).collect()
}

/// The problem whose folder, or folder of cases, the user is in.
pub fn current(workspace: &Workspace) -> Option<&Package> {
    let here = package_at(workspace, ".".as_ref())?;
    // The root stands for all problems, even if it is a package too.
    let is_root = folder_of(here) == workspace.root && workspace.packages.len() > 1;
    if is_root && depth(&workspace.testdata(&here.name), ".".as_ref()).is_none() {
        return None;
    }
    problems(workspace).into_iter().find(|it| it.id == here.id)
}

/// The innermost package whose folder, or folder of cases, has `path`.
pub fn package_at<'w>(workspace: &'w Workspace, path: &Path) -> Option<&'w Package> {
    let around = workspace.packages.iter().filter_map(|package| {
        let cases = depth(&workspace.testdata(&package.name), path);
        Some((depth(folder_of(package), path).max(cases)?, package))
    });
    Some(around.max_by_key(|&(depth, _)| depth)?.1)
}

/// The broken problem whose folder has `path`.
pub fn broken_at<'w>(workspace: &'w Workspace, path: &str) -> Option<&'w Broken> {
    let has_it = |it: &Path| it != workspace.root && depth(it, path.as_ref()).is_some();
    (workspace.broken.iter()).find(|it| it.has_manifest() && has_it(&it.folder))
}

/// How deep `folder` lies, if `path` is in it or is the same.
pub fn depth(folder: &Path, path: &Path) -> Option<usize> {
    let (folder, path) = (folder.canonicalize().ok()?, path.canonicalize().ok()?);
    path.starts_with(&folder).then(|| folder.iter().count())
}
