//! The workspace that a new problem joins, which may have no crate yet.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use cargo_metadata::Package;
use toml_edit::DocumentMut;

use crate::workspace::Workspace;

pub struct Home {
    pub root: PathBuf,
    pub packages: Vec<Package>,
}

impl Home {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn survey(manifest: Option<&Path>) -> Result<Self> {
        match Workspace::load(manifest) {
            Ok(workspace) => Ok(Self {
                root: workspace.root().into(),
                packages: workspace.packages().cloned().collect(),
            }),
            Err(error) => Ok(Self {
                root: root_without_crates(manifest).ok_or(error)?,
                packages: Vec::new(),
            }),
        }
    }
}

/// Cargo cannot read a workspace while its pattern `crates/*` matches nothing.
fn root_without_crates(manifest: Option<&Path>) -> Option<PathBuf> {
    let start = match manifest {
        Some(manifest) if !manifest.is_file() => return None,
        Some(manifest) => path::absolute(manifest).ok()?,
        None => env::current_dir().ok()?,
    };
    let is_root = |folder: &&Path| {
        let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        text.parse::<DocumentMut>()
            .is_ok_and(|it| it.contains_key("workspace"))
    };
    let root = start.ancestors().find(is_root)?;
    let mut entries = root
        .join("crates")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    (!entries.any(|entry| entry.path().is_dir())).then(|| root.into())
}
