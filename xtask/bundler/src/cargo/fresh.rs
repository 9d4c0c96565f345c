//! Noticing a file that has changed although its time says that it has not.
//!
//! Cargo goes by times, so after `mv old.rs src/main.rs` it builds nothing. Beside each of the
//! user's artifacts, and each run of a build script, we therefore note what its inputs held.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, PackageId};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::build::Build;
use super::cache::{digest, write_whole};
use super::{command, script};
pub use crate::model::invocation::listed_in;
use crate::model::progress::Report;

/// A larger input is known by its size and time alone.
const MOST_BYTES_READ: u64 = 1 << 20;

/// Runs `cargo` as [`Build::of`] does, and again without the packages that it took for up to date
/// although they are not, or of which an artifact `is_unusable`.
///
/// `cargo` has to run in the workspace's root, and `clean` gives the `cargo clean` that suits it.
pub fn build(
    cargo: &mut Command,
    clean: impl Fn() -> Command,
    is_unusable: impl Fn(&Artifact) -> bool,
    report: Report,
) -> Result<Build> {
    let workspace = cargo.get_current_dir().unwrap_or(".".as_ref()).to_owned();
    let mut cleaned = HashSet::new();
    // Even a failure may come from a stale library, and hide the next one.
    loop {
        let start = SystemTime::now();
        let build = Build::of(cargo, report)?;
        let mut stale = Vec::new();
        for artifact in &build.artifacts {
            if is_outdated(artifact, &workspace)? || is_unusable(artifact) {
                stale.push(&artifact.package_id);
            }
        }
        for script in &build.scripts {
            if has_to_run_again(script, &build.artifacts, start)? {
                stale.push(&script.package_id);
            }
        }
        stale.retain(|&package| cleaned.insert(package.clone()));
        if stale.is_empty() {
            return Ok(build);
        }
        let packages = stale.iter().flat_map(|it| ["--package", &it.repr]);
        command::answer(clean().args(packages)).context("cannot remove an outdated build")?;
    }
}

/// Whether `package` is the user's, and not from a registry or a repository.
pub(super) fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

fn is_outdated(artifact: &Artifact, workspace: &Path) -> Result<bool> {
    let outputs = artifact.filenames.iter().map(|file| file.as_std_path());
    let mut outputs = outputs.filter(|_| is_local(&artifact.package_id));
    let Some((output, list)) = outputs.find_map(|it| Some((it, source_list(it)?))) else {
        return Ok(false);
    };
    let sources = listed_in(&fs::read_to_string(&list)?).into_iter();
    let sources = sources.map(|file| workspace.join(file)).collect_vec();
    differs_from_note(output, &artifact.package_id, &sources, !artifact.fresh)
}

/// `start` is when Cargo was started.
fn has_to_run_again(run: &BuildScript, artifacts: &[Artifact], start: SystemTime) -> Result<bool> {
    let package = &run.package_id;
    let own = (artifacts.iter()).find(|it| it.package_id == *package && is_local(package));
    let Some((own, output)) = own.zip(script::output(run.out_dir.as_ref())) else {
        return Ok(false);
    };
    let folder = own.manifest_path.as_std_path().with_file_name("");
    let named = script::values(&output, "rerun-if-changed").into_iter();
    let mut inputs = named.map(|path| folder.join(path)).collect_vec();
    // As for Cargo, a script that names nothing may read all of its package.
    if inputs.is_empty() && script::values(&output, "rerun-if-env-changed").is_empty() {
        inputs.push(folder);
    }
    let has_just_run = output.metadata()?.modified()? >= start;
    differs_from_note(&output, package, &inputs, has_just_run)
}

/// Whether `output` is not known to come from today's `inputs`. One that `is_new` does, and that
/// is noted for the next time.
fn differs_from_note(
    output: &Path,
    package: &PackageId,
    inputs: &[PathBuf],
    is_new: bool,
) -> Result<bool> {
    let state_of = |file: DirEntry| match file.metadata() {
        Ok(it) if it.len() > MOST_BYTES_READ => digest((it.len(), it.modified().ok())),
        _ => digest(fs::read(file.path()).ok()),
    };
    let files = inputs.iter().flat_map(files_in).map(state_of);
    // Its time tells whether another build has replaced it since.
    let state = digest((files.collect_vec(), output.metadata()?.modified()?));
    // Two packages may each have a binary `a`.
    let note = output.with_extension(digest(package) + ".sources");
    if is_new {
        write_whole(&note, &state)?;
    }
    Ok(fs::read_to_string(note).ok() != Some(state))
}

/// A file itself, or those in a folder, but for hidden ones, builds and other packages.
fn files_in(path: &PathBuf) -> impl Iterator<Item = DirEntry> + use<> {
    let is_apart = |entry: &DirEntry| {
        let holds = |mark| entry.path().join(mark).exists();
        entry.file_name().to_string_lossy().starts_with('.')
            || (entry.file_type().is_dir() && (holds("CACHEDIR.TAG") || holds("Cargo.toml")))
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |it| it.depth() == 0 || !is_apart(it));
    entries.flatten().filter(|it| it.path().is_file())
}

/// The file beside `output` that lists its sources.
fn source_list(output: &Path) -> Option<PathBuf> {
    let stem = output.file_stem()?.to_str()?;
    let mut names = vec![stem.to_owned()];
    names.extend(stem.strip_prefix("lib").map(Into::into));
    // A build script has its hash in its folder's name.
    let folder = output.parent()?.file_name()?.to_str()?;
    let hash = folder.rsplit('-').next()?;
    names.push(format!("{}-{hash}", stem.replace('-', "_")));
    let list = |name: &String| output.with_file_name(format!("{name}.d"));
    names.iter().map(list).find(|list| list.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listed_path_may_hold_blanks_and_a_drive() {
        let list = "C:\\my\\ round\\a.exe: C:\\my\\ round\\a.rs src/é.rs\n\nsrc/é.rs:\n";
        let expected = ["C:\\my round\\a.rs", "src/é.rs"].map(PathBuf::from);
        assert_eq!(listed_in(list), expected);
    }
}
