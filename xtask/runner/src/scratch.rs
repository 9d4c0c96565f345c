//! Files for what programs print. They are used again and again, since making and removing one
//! costs a good part of what a short program does.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

/// The files in the supervisor's folder, which it removes in the end, even after Ctrl-C.
pub(super) struct Scratch {
    pub folder: PathBuf,
    count: usize,
    returns: (Sender<PathBuf>, Receiver<PathBuf>),
}

/// A path that nobody else uses while this lives. The file may be absent, or hold old text.
pub struct ScratchFile {
    path: PathBuf,
    pool: Sender<PathBuf>,
}

impl Scratch {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            count: 0,
            returns: mpsc::channel(),
        }
    }

    pub fn file(&mut self) -> ScratchFile {
        let path = self.returns.1.try_recv().unwrap_or_else(|_| {
            self.count += 1;
            self.folder.join(format!("output-{}", self.count))
        });
        ScratchFile {
            path,
            pool: self.returns.0.clone(),
        }
    }
}

impl Deref for ScratchFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Drop for ScratchFile {
    fn drop(&mut self) {
        // The pool may have gone first.
        let _ = self.pool.send(std::mem::take(&mut self.path));
    }
}
