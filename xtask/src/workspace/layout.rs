//! Manifests and members as they are on the disk, for when Cargo cannot be asked.

use std::fs;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use toml_edit::{DocumentMut, Item, TableLike, value};

pub fn manifest_in(folder: &Path) -> Result<DocumentMut> {
    Ok(fs::read_to_string(folder.join("Cargo.toml"))?.parse()?)
}

/// The nearest `Cargo.toml` at or above `path`. A contest's tools count as part of their problem.
pub fn manifest_above(path: &Path) -> Option<PathBuf> {
    let is_tools = |it: &Path| {
        it.ends_with("tools") && it.join("in").is_dir() && it.with_file_name("Cargo.toml").is_file()
    };
    let folders = path.ancestors().filter(|it| !is_tools(it));
    folders
        .map(|it| it.join("Cargo.toml"))
        .find(|it| it.is_file())
}

/// Each folder at or above `path` whose manifest has a `[workspace]`, the nearest first.
pub fn roots_above(path: &Path) -> impl Iterator<Item = (&Path, DocumentMut)> {
    let manifests = path
        .ancestors()
        .filter_map(|it| Some((it, manifest_in(it).ok()?)));
    manifests.filter(|(_, manifest)| manifest.contains_key("workspace"))
}

/// The entries of a list under `[workspace]`, such as `members`.
pub fn listed<'m>(manifest: &'m DocumentMut, key: &str) -> impl Iterator<Item = &'m str> {
    let list = manifest
        .get("workspace")
        .and_then(|it| it.get(key)?.as_array());
    list.into_iter().flatten().filter_map(|it| it.as_str())
}

/// Whether `path` fits `glob`, in which a `*` stays within one name.
pub fn fits(glob: &Pattern, path: &Path) -> bool {
    let mut options = MatchOptions::new();
    options.require_literal_separator = true;
    glob.matches_path_with(path, options)
}

/// Whether a root's `manifest` makes a member of `folder`, which starts there and need not exist.
pub fn covers(manifest: &DocumentMut, folder: &Path) -> bool {
    let members = || listed(manifest, "members").map(|it| shortened(it.as_ref()));
    let matches = |it: String| Pattern::new(&it).is_ok_and(|it| fits(&it, folder));
    let is_excluded =
        listed(manifest, "exclude").any(|it| folder.starts_with(normalised(it.as_ref())));
    members().any(|it| folder == Path::new(&it)) || members().any(matches) && !is_excluded
}

/// Replaces each `path` in `table` for which `moved` has another.
pub fn move_paths(table: &mut dyn TableLike, moved: &impl Fn(&str) -> Option<PathBuf>) {
    for (key, item) in table.iter_mut() {
        if let Some(path) = item.as_str().filter(|_| key == "path").and_then(moved) {
            *item = value(shortened(&path));
        } else if let Item::ArrayOfTables(tables) = item {
            tables.iter_mut().for_each(|it| move_paths(it, moved));
        } else if let Some(inner) = item.as_table_like_mut().filter(|_| key != "metadata") {
            move_paths(inner, moved);
        }
    }
}

/// `path` without detours such as `template/..`.
pub fn normalised(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components().filter(|&it| it != Component::CurDir) {
        if part == Component::ParentDir && short.file_name().is_some() {
            short.pop();
        } else {
            short.push(part);
        }
    }
    short
}

/// The same, with the separator that every system takes.
pub fn shortened(path: &Path) -> String {
    normalised(path)
        .to_string_lossy()
        .replace(MAIN_SEPARATOR, "/")
}
