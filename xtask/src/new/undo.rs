//! File changes that are taken back unless all of them succeed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Reverts its changes when dropped, so that half a crate never breaks the workspace.
#[derive(Default)]
pub struct Undo(Vec<Change>);

enum Change {
    NewFolder(PathBuf),
    Filled(PathBuf),
    Written {
        path: PathBuf,
        before: Option<Vec<u8>>,
    },
}

impl Undo {
    pub fn create_folder(&mut self, path: &Path) -> Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|path| !path.is_dir()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).with_context(|| cannot_write(folder))?;
            self.0.push(Change::NewFolder(folder.into()));
        }
        Ok(())
    }

    /// Makes or replaces a file in one step.
    pub fn write_file(&mut self, path: &Path, text: &str) -> Result<()> {
        self.create_folder(path.parent().expect("a file is in a folder"))?;
        // Through a link, not over it.
        let path = path.canonicalize().unwrap_or(path.into());
        let before = fs::read(&path).ok();
        bundler::write_whole(&path, text)?;
        self.0.push(Change::Written { path, before });
        Ok(())
    }

    /// Makes `folder` with all its `files` in one step, from a hidden draft in `elsewhere`.
    pub fn create_filled(
        &mut self,
        folder: &Path,
        files: &[(PathBuf, Vec<u8>)],
        elsewhere: &Path,
    ) -> Result<()> {
        let parent = folder.parent().expect("it is not the root");
        self.create_folder(parent)?;
        let mut moved = Ok(());
        // Cargo takes even a hidden folder for a member, so `parent` serves only across disks.
        for place in [elsewhere, parent] {
            let draft = tempfile::tempdir_in(place).with_context(|| cannot_write(place))?;
            let draft = draft.as_ref().join("crate");
            files
                .iter()
                .try_for_each(|(path, bytes)| bundler::write_whole(&draft.join(path), bytes))?;
            moved = fs::rename(draft, folder);
            if moved.is_ok() {
                self.0.push(Change::Filled(folder.into()));
                break;
            }
        }
        moved.with_context(|| cannot_write(folder))
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        for change in self.0.iter().rev() {
            // The error that led here is the one to report.
            let _ = match change {
                Change::NewFolder(path) => fs::remove_dir(path),
                Change::Filled(path) => fs::remove_dir_all(path),
                Change::Written { path, before: None } => fs::remove_file(path),
                Change::Written {
                    path,
                    before: Some(bytes),
                } => fs::write(path, bytes),
            };
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
