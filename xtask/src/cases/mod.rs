//! Finding the test cases in a folder, whichever tool saved them.

mod pairing;
mod words;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, mem};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use self::pairing::{Leftover, Pair};
use crate::problem::{Case, Convention};
use crate::show;

/// Cases, and a sentence on each thing that was left out.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    pub remarks: Vec<String>,
}

impl Found {
    /// Adds the cases among `files`, which are below `folder`, with `2` before `10`.
    pub fn add(&mut self, folder: &Path, files: &[PathBuf], convention: Convention) {
        // In a Kattis package, a `.out` is only for display.
        let answers = match convention {
            Convention::Testlib => ["out", "ans"],
            Convention::Kattis => ["ans", "out"],
        };
        let below = files.iter().flat_map(|it| it.strip_prefix(folder));
        let (pairs, leftovers) = pairing::sort(&below.collect_vec(), answers);
        let repeated: HashSet<_> = pairs.iter().map(Pair::name).duplicates().collect();
        let named = pairs.iter().map(|pair| {
            let name = Some(pair.name()).filter(|it| !repeated.contains(it));
            let name = name.unwrap_or(pair.input.into());
            Case {
                name: name.iter().map(OsStr::to_string_lossy).join("/"),
                input: folder.join(pair.input),
                expected: pair.answer.map(|it| folder.join(it)),
                ..Case::default()
            }
        });
        let order = |it: &Case| (numbers_padded(&it.name), it.name.clone());
        self.cases.extend(named.sorted_by_cached_key(order));
        let remarks = leftovers.iter().filter_map(|it| remark_on(folder, it));
        self.remarks.extend(remarks);
    }

    /// Numbers the cases that have an earlier one's name.
    pub fn tell_apart(&mut self) {
        let mut taken = HashSet::new();
        for case in &mut self.cases {
            let name = mem::take(&mut case.name);
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let mut names = [name.clone()].into_iter().chain(numbered);
            let free = names.find(|it| taken.insert(it.clone()));
            case.name = free.expect("the numbers never run out");
        }
    }
}

fn remark_on(folder: &Path, leftover: &Leftover) -> Option<String> {
    let read = |file| fs::read(folder.join(file)).ok();
    let (file, why) = match *leftover {
        Leftover::Unpaired { file, why } => (file, why.into()),
        Leftover::SecondAnswer { file, used } if read(file) == read(used) => return None,
        Leftover::SecondAnswer { file, used } => {
            let used = used.file_name()?.display();
            (file, format!("it differs from {used}, which is used"))
        }
    };
    let file = show::path(&folder.join(file));
    Some(format!("{file} is ignored: {why}"))
}

/// The files below `folder`, which need not exist.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    files_within(folder, |_| true)
}

/// The same, leaving out each subfolder of `folder` itself unless it `is_own`. Hidden files are
/// left out too, such as the `._NAME.in` that macOS adds to archives.
pub fn files_within(folder: &Path, is_own: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_subfolder = entry.depth() == 1 && entry.file_type().is_dir();
        !name.starts_with('.') && (!is_subfolder || is_own(&name))
    };
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let mut files = Vec::new();
    for entry in walk.sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => match (error.io_error().map(|it| it.kind()), error.depth()) {
                // No folder, or a link back to one that is being read.
                (Some(ErrorKind::NotFound), 0) | (None, _) => {}
                // A link that leads nowhere gets its own verdict.
                (Some(ErrorKind::NotFound), _) => files.extend(error.path().map(Into::into)),
                _ => return Err(error).context("cannot read the cases"),
            },
        }
    }
    Ok(files)
}

fn numbers_padded(name: &str) -> String {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    runs.into_iter()
        .map(|(is_number, run)| {
            let width = if is_number { 20 } else { 0 };
            format!("{:0>width$}", String::from_iter(run))
        })
        .collect()
}
