//! The source files of a crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use walkdir::WalkDir;

use crate::model::graph::{Crate, Owner};

/// The canonical paths of those that rustc read, and of those that it may read for other targets.
pub fn of(krate: &Crate) -> Result<BTreeSet<PathBuf>> {
    let compiled = krate.invocation.files_read()?.into_iter();
    // The files beside a solution are mostly other solutions.
    let folder = (krate.root_file.parent()).filter(|_| krate.owner == Owner::ThirdParty);
    let beside = folder.into_iter().flat_map(WalkDir::new).flatten();
    let files = compiled.chain(beside.map(walkdir::DirEntry::into_path));
    let sources = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    Ok(sources.flat_map(fs::canonicalize).collect())
}
