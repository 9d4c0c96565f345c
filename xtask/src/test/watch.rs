//! `test --watch`: another round whenever a file that matters changes.
//!
//! It compares modification times, which works on mounted and network folders too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, SystemTime};

use anstream::{eprintln, println};
use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::Args;
use super::plan::Plan;
use crate::workspace::{Workspace, folder_of};
use crate::{cases, compile, show};

const LOOK_EVERY: Duration = Duration::from_millis(150);
/// An editor may save in several steps.
const SETTLING: Duration = Duration::from_millis(50);

/// The time of its last change and the length of each file that exists.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

/// Returns only if the first round cannot start.
pub fn forever(workspace: Workspace, args: &Args) -> Result<ExitCode> {
    let manifest = workspace.root.join("Cargo.toml");
    let mut watched = play(&workspace, args)?;
    loop {
        println!("\nwatching for changes; Ctrl-C stops");
        let changed = watched.wait();
        println!("\n{} changed\n", show::path(&changed));
        match Workspace::open(Some(&manifest)).and_then(|workspace| play(&workspace, args)) {
            Ok(next) => watched = next,
            Err(error) => eprintln!("error: {error:#}"),
        }
    }
}

/// Judges everything once, and returns the files as they were before, so that no edit is missed.
fn play(workspace: &Workspace, args: &Args) -> Result<Watched> {
    let plan = Plan::new(workspace, args)?;
    let problems = || plan.problems.iter().flat_map(|(_, problem)| problem);
    let mut watched = Watched::default();
    watched.files.insert(workspace.root.join("Cargo.toml"));
    for folder in &plan.packages {
        watched.add_package(workspace, folder);
    }
    for problem in problems() {
        watched.cases.extend(problem.case_places.clone());
        for helper in problem.jury() {
            let named = helper.args.iter().map(|it| helper.folder.join(it));
            watched.files.extend(named.chain([helper.source.clone()]));
        }
    }
    watched.stamps = watched.look();

    super::play(workspace, &plan, args);

    // Only a build tells of `#[path]`, `include!` and `[patch]`.
    for file in problems().flat_map(|it| compile::sources(workspace, &it.target)) {
        if let Some(stamp) = stamp(&file) {
            watched.stamps.entry(file.clone()).or_insert(stamp);
            watched.files.insert(file);
        }
    }
    Ok(watched)
}

#[derive(Default)]
struct Watched {
    /// Folders in which only Rust files, manifests and suites count, since a run may write others.
    packages: BTreeSet<PathBuf>,
    cases: Vec<PathBuf>,
    files: BTreeSet<PathBuf>,
    stamps: Stamps,
}

impl Watched {
    /// Adds the package in `folder` and all that it depends on by path.
    fn add_package(&mut self, workspace: &Workspace, folder: &Path) {
        if !self.packages.insert(folder.into()) {
            return;
        }
        let is_member = workspace.packages.iter().any(|it| folder_of(it) == folder);
        let other = (!is_member)
            .then(|| Workspace::load(Some(&folder.join("Cargo.toml"))).ok())
            .flatten();
        let workspace = other.as_ref().unwrap_or(workspace);
        let own = workspace
            .packages
            .iter()
            .filter(|it| folder_of(it) == folder);
        for library in own.flat_map(|it| &it.dependencies).flat_map(|it| &it.path) {
            self.add_package(workspace, library.as_ref());
        }
    }

    fn look(&self) -> Stamps {
        let sources = self.packages.iter().flat_map(|folder| sources_in(folder));
        let cases = self
            .cases
            .iter()
            .flat_map(|it| cases::files_in(it))
            .flatten();
        let cases = cases.chain(self.cases.iter().cloned());
        let files = sources.chain(cases).chain(self.files.iter().cloned());
        files
            .filter_map(|file| stamp(&file).map(|stamp| (file, stamp)))
            .collect()
    }

    /// Waits for a file to appear, change or vanish, and returns it.
    fn wait(&mut self) -> PathBuf {
        loop {
            let now = self.look();
            let mut files = now.keys().chain(self.stamps.keys());
            if let Some(file) = files.find(|&file| now.get(file) != self.stamps.get(file)) {
                let file = file.clone();
                thread::sleep(SETTLING);
                self.stamps = self.look();
                return file;
            }
            thread::sleep(LOOK_EVERY);
        }
    }
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let facts = file.metadata().ok().filter(|it| it.is_file())?;
    Some((facts.modified().ok()?, facts.len()))
}

/// Those files of a package, without build folders or other packages inside it.
fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_own = |entry: &DirEntry| {
        let holds = |file| entry.file_type().is_dir() && entry.path().join(file).exists();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !(is_hidden || holds("Cargo.toml") || holds("CACHEDIR.TAG") || holds(".rustc_info.json"))
    };
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    let files = entries
        .filter_entry(is_own)
        .flatten()
        .map(DirEntry::into_path);
    files.filter(|file| {
        file.extension().is_some_and(|it| it == "rs" || it == "yml") || file.ends_with("Cargo.toml")
    })
}
