//! Results that are kept between runs, beside what Cargo built.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::model::graph::Crate;

impl Crate {
    /// A folder for results derived from this crate, emptied whenever Cargo rebuilds it.
    pub fn cache(&self) -> Result<PathBuf> {
        let built = self.artifact.metadata()?.modified()?;
        let home = self.artifact.with_extension("cache");
        let cache = home.join(digest((built, env!("CARGO_PKG_VERSION"))));
        std::fs::create_dir_all(&cache)?;
        for outdated in home
            .read_dir()?
            .flatten()
            .filter(|entry| entry.path() != cache)
        {
            // Another run may be removing it too.
            let _ = std::fs::remove_dir_all(outdated.path());
        }
        Ok(cache)
    }
}

/// A short name for `value` in a cache.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Writes `path` in one step, so that another run never finds it half done.
pub fn write_whole(path: &Path, text: &str) -> Result<()> {
    let write = || -> Result<()> {
        let mut draft = NamedTempFile::new_in(path.parent().context("it has no folder")?)?;
        draft.write_all(text.as_bytes())?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
