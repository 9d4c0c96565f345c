//! Results that are kept between runs, beside what Cargo built.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Serialize, de::DeserializeOwned};
use tempfile::Builder;

use super::command;
use crate::model::graph::{Cache, Crate};

impl Crate {
    /// A folder for results derived from this crate; each build of the crate has its own.
    pub fn cache(&self) -> Result<PathBuf> {
        let folder = &self.cache.folder;
        fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(folder.clone())
    }

    /// What `rustc`, the compiler of this crate, prints about itself. That outlasts an edit, and
    /// Cargo names its artifacts after the compiler's version.
    pub fn ask_compiler(&self, rustc: &mut Command) -> Result<String> {
        let file = self.artifact.with_extension(key(rustc));
        cached(&file, || command::answer(rustc))
    }

    /// Such as `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub fn compiler_version(&self) -> Result<String> {
        self.ask_compiler(self.invocation.command().arg("--version"))
    }

    /// The cfgs that hold for `rustc`, as it prints them.
    pub fn ask_for_cfgs(&self, rustc: &mut Command) -> Result<HashSet<String>> {
        let said = self.ask_compiler(rustc.arg("--print=cfg"))?;
        Ok(said.lines().map(Into::into).collect())
    }
}

/// One run's turn at the build folder. Its caches stay safe after the turn has passed on.
pub struct Turn {
    _lock: File,
    lease: Arc<File>,
    is_only_run: bool,
}

impl Turn {
    /// Waits until no other run is building in `folder`.
    pub fn take(folder: &Path) -> Result<Self> {
        let take = || -> io::Result<Self> {
            fs::create_dir_all(folder)?;
            let lock = File::create(folder.join("turn.lock"))?;
            lock.lock()?;
            let open_lease = || File::create(folder.join("caches.lock"));
            let is_only_run = open_lease()?.try_lock().is_ok();
            let lease = open_lease()?;
            lease.lock_shared()?;
            Ok(Self {
                _lock: lock,
                lease: lease.into(),
                is_only_run,
            })
        };
        take().with_context(|| format!("cannot lock {}", folder.display()))
    }

    /// The cache for this build of `artifact`. Those of earlier builds go if nobody can be in them.
    pub fn cache_of(&self, artifact: &Path) -> Result<Cache> {
        let built = artifact.metadata()?.modified()?;
        let home = artifact.with_extension("cache");
        let folder = home.join(digest((built, env!("CARGO_PKG_VERSION"))));
        if self.is_only_run {
            let all = home.read_dir().into_iter().flatten().flatten();
            for outdated in all.map(|entry| entry.path()).filter(|it| *it != folder) {
                // What stays only takes room.
                let _ = fs::remove_dir_all(outdated);
            }
        }
        Ok(Cache {
            folder,
            _lease: Some(self.lease.clone()),
        })
    }
}

/// A short name for `value` in a cache.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A name for the result of `command` in a cache.
pub fn key(command: &Command) -> String {
    let (args, variables) = (command.get_args(), command.get_envs());
    digest((args.collect_vec(), variables.collect_vec()))
}

/// The text of `file`, which `make` has to give only the first time.
pub fn cached(file: &Path, make: impl FnOnce() -> Result<String>) -> Result<String> {
    fs::read_to_string(file).or_else(|_| {
        let text = make()?;
        write_whole(file, &text).map(|()| text)
    })
}

/// The same for a value, in JSON. One of another shape is made anew.
pub fn cached_value<T>(file: &Path, make: impl FnOnce() -> Result<T>) -> Result<T>
where
    T: Serialize + DeserializeOwned,
{
    if let Ok(Ok(value)) = fs::read(file).map(|json| serde_json::from_slice(&json)) {
        return Ok(value);
    }
    let value = make()?;
    write_whole(file, &serde_json::to_string(&value)?).map(|()| value)
}

/// Writes `path` in one step, so that another run never finds it half done.
pub fn write_whole(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // With the permissions of any new file, which a temporary one would lack.
        let mut draft = Builder::new().make_in(folder, |it| File::create_new(it))?;
        draft.write_all(text.as_ref())?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn an_outdated_cache_stays_until_its_run_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let artifact = folder.path().join("libutil.rmeta");
        let run = |second| {
            let built = UNIX_EPOCH + Duration::from_secs(second);
            let file = File::create(&artifact).unwrap();
            file.set_modified(built).unwrap();
            let turn = Turn::take(folder.path()).unwrap();
            let cache = turn.cache_of(&artifact).unwrap();
            fs::create_dir_all(&cache.folder).unwrap();
            cache
        };
        let (first, second) = (run(10), run(20));
        let folders = [first.folder.clone(), second.folder.clone()];
        assert_eq!(folders.each_ref().map(|it| it.exists()), [true, true]);
        drop((first, second));
        run(20);
        assert_eq!(folders.map(|it| it.exists()), [false, true]);
    }
}
