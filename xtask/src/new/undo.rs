//! File changes that are taken back unless all of them succeed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Reverts its changes when dropped, so that half a crate never breaks the workspace.
#[derive(Default)]
pub struct Undo(Vec<Change>);

enum Change {
    NewFolder(PathBuf),
    NewFile(PathBuf),
    Rewritten { path: PathBuf, before: Vec<u8> },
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

    /// Fails if the file exists.
    pub fn create_file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.create_folder(path.parent().expect("a file is in a folder"))?;
        let mut file = File::create_new(path).with_context(|| cannot_write(path))?;
        self.0.push(Change::NewFile(path.into()));
        let written = file.write_all(bytes);
        written.with_context(|| cannot_write(path))
    }

    pub fn rewrite_file(&mut self, path: &Path, text: &str) -> Result<()> {
        self.0.push(Change::Rewritten {
            path: path.into(),
            before: fs::read(path)?,
        });
        write_over(path, text.as_bytes()).with_context(|| cannot_write(path))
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
                Change::NewFile(path) => fs::remove_file(path),
                Change::Rewritten { path, before } => write_over(path, before),
            };
        }
    }
}

/// Unlike `fs::write`, it never leaves the file empty for another run to find.
fn write_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
