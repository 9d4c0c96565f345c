//! The source files of a crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::model::graph::{Crate, Owner};

/// The canonical paths of those that rustc read, and of those that it may read for other targets.
pub fn of(krate: &Crate) -> Result<BTreeSet<PathBuf>> {
    let stem = krate.invocation.output_stem();
    let list = stem
        .context("rustc's call names no output")?
        .with_extension("d");
    let list =
        fs::read_to_string(&list).with_context(|| format!("cannot read {}", list.display()))?;
    // Each file has a rule of its own there, without prerequisites.
    let compiled = list.lines().filter_map(|line| line.strip_suffix(':'));
    let compiled = compiled.map(|file| krate.invocation.folder.join(file.replace("\\ ", " ")));
    // The files beside a solution are mostly other solutions.
    let folder = (krate.root_file.parent()).filter(|_| krate.owner == Owner::ThirdParty);
    let beside = folder.into_iter().flat_map(WalkDir::new).flatten();
    let files = compiled.chain(beside.map(walkdir::DirEntry::into_path));
    let sources = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    Ok(sources.flat_map(fs::canonicalize).collect())
}
