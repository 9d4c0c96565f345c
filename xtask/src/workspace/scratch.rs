//! Scratch workspaces, which show Cargo a package without its neighbours.
//!
//! A package there is a copy of its manifest, beside links to its other files. What it depends on
//! stays where it is, since Cargo reads no neighbours of a package that is not a member.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use cargo_metadata::Package;
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, table, value};

use super::{Workspace, describe, layout};

/// The member in `folder` of the workspace in `root`, with that one's profiles and versions.
pub fn alone(workspace: &Workspace, root: &Path, folder: &Path) -> Result<Package> {
    // The same place, so that the compiler's messages name the user's files.
    let place = folder.strip_prefix(root).unwrap_or("package".as_ref());
    let mut top = anchored(layout::manifest_in(root)?, root);
    if folder != root {
        top = root_for(top, [layout::shortened(place)]);
    } else {
        top["workspace"].or_insert(table())["members"] = value(Array::new());
        top["workspace"]["default-members"] = value(Array::from_iter(["."]));
    }
    let (own, lock) = (member(folder)?, fs::read(root.join("Cargo.lock")).ok());
    // Nothing in it ever changes, so that runs can share it.
    let name = bundler::digest((top.to_string(), own.to_string(), &lock, linked(folder)?));
    let home = workspace.own_folder()?.join("alone");
    let scratch = home.join(name);
    if !scratch.exists() {
        fs::create_dir_all(&home)?;
        let draft = tempfile::tempdir_in(&home)?;
        stand_in(folder, &own, &draft.path().join(place))?;
        fs::write(draft.path().join("Cargo.toml"), top.to_string())?;
        lock.map_or(Ok(()), |it| fs::write(draft.path().join("Cargo.lock"), it))?;
        // Another run may have been quicker.
        let _ = fs::rename(&draft, &scratch);
    }
    let packages = describe(&scratch.join("Cargo.toml"), &workspace.root)?.packages;
    packages.into_iter().next().context("there is no package")
}

/// A package that is no member, whether or not it lies inside the workspace.
pub fn stranger(workspace: &Workspace, manifest: &Path) -> Result<Package> {
    let folder = manifest.parent().expect("it names a file");
    if !layout::manifest_in(folder)?.contains_key("workspace") {
        return alone(workspace, folder, folder);
    }
    let mut packages = describe(manifest, &workspace.root)?.packages.into_iter();
    packages
        .find(|it| it.manifest_path == manifest)
        .context("there is no package")
}

/// A root manifest like `top`, for other `members`.
pub fn root_for(mut top: DocumentMut, members: impl IntoIterator<Item = String>) -> DocumentMut {
    // A root package's edition chooses the resolver.
    let edition = top
        .get("package")
        .and_then(|it| it.get("edition")?.as_str());
    let resolver = if edition >= Some("2024") { "3" } else { "2" };
    top.retain(|key, _| ["workspace", "profile", "patch", "replace"].contains(&key));
    let shared = top["workspace"].or_insert(table());
    shared["resolver"].or_insert(value(resolver));
    shared["members"] = value(Array::from_iter(members));
    shared["default-members"] = shared["members"].clone();
    top
}

/// `manifest` with the paths that leave its package starting at `folder`.
pub fn anchored(mut manifest: DocumentMut, folder: &Path) -> DocumentMut {
    let is_own_source = |path: &str| path.ends_with(".rs") && !path.starts_with("..");
    let anchor = |path: &str| (!is_own_source(path)).then(|| folder.join(path));
    layout::move_paths(manifest.as_table_mut(), &anchor);
    manifest
}

/// The manifest in `folder`, for a member of a scratch workspace.
pub(super) fn member(folder: &Path) -> Result<DocumentMut> {
    let mut manifest = anchored(layout::manifest_in(folder)?, folder);
    manifest.retain(|key, _| !["workspace", "profile", "patch", "replace"].contains(&key));
    let package = manifest
        .as_table_mut()
        .get_mut("package")
        .and_then(|it| it.as_table_like_mut());
    package
        .context("its Cargo.toml has no [package]")?
        .remove("workspace");
    Ok(manifest)
}

/// Makes `place` look like the package in `folder`, but for its `manifest`.
pub(super) fn stand_in(folder: &Path, manifest: &DocumentMut, place: &Path) -> Result<()> {
    fs::create_dir_all(place)?;
    for (file, _) in linked(folder)? {
        link(&file, &place.join(file.strip_prefix(folder)?))?;
    }
    Ok(fs::write(place.join("Cargo.toml"), manifest.to_string())?)
}

/// What to link of a package. Windows lets few users make links, so there each file is copied,
/// and comes with the time of its last change.
fn linked(folder: &Path) -> Result<Vec<(PathBuf, Option<std::time::SystemTime>)>> {
    let is_wanted = |it: &walkdir::DirEntry| {
        let left_out = ["Cargo.toml", "Cargo.lock", "target", "testdata", ".git"];
        it.depth() > 1 || !left_out.iter().any(|name| it.file_name() == *name)
    };
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name();
    let walk = walk.max_depth(if cfg!(unix) { 1 } else { usize::MAX });
    let entries = walk.into_iter().filter_entry(is_wanted);
    let entries = entries.filter_ok(|it| cfg!(unix) || !it.file_type().is_dir());
    let changed = |it: &Path| cfg!(windows).then(|| it.metadata().ok()?.modified().ok())?;
    let entries = entries.map_ok(|it| (it.path().into(), changed(it.path())));
    Ok(entries.try_collect()?)
}

fn link(file: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(file, link);
    #[cfg(not(unix))]
    return fs::create_dir_all(link.with_file_name(""))
        .and_then(|()| fs::copy(file, link).map(drop));
}
