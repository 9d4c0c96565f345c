//! A built program in a folder of its own.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::workspace::Workspace;

/// The path of a built program, which lasts as long as this value.
pub struct Executable {
    path: PathBuf,
    /// What the compiler said of the package's own code.
    pub(super) warnings: Vec<String>,
    _folder: TempDir,
}

impl Executable {
    /// Has `build` make a program in a folder that no other run shares.
    pub fn in_scratch(
        workspace: &Workspace,
        build: impl FnOnce(&Path) -> Result<PathBuf>,
    ) -> Result<Self> {
        let home = workspace.own_folder()?;
        let folder = tempfile::tempdir_in(&home);
        let folder = folder.with_context(|| format!("cannot write {}", home.display()))?;
        Ok(Self {
            path: build(folder.path())?,
            warnings: Vec::new(),
            _folder: folder,
        })
    }

    pub fn show_warnings(&self) {
        for warning in &self.warnings {
            eprintln!("{}\n", warning.trim_end());
        }
        crate::show::warn(super::mixed_printing(self));
    }
}

impl Deref for Executable {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}
