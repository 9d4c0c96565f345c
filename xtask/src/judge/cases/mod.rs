//! Finding the test cases of a binary or an example.

mod pairing;
mod words;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, mem};

use anstream::eprintln;
use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use self::pairing::{Leftover, Pair};
use crate::compete::SuiteFile;
use crate::metadata::{Compare, Convention, Metadata};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// An input, with its answer if it has one.
#[derive(Default)]
pub struct Case {
    /// Its path below the folder of cases, without the extension or a folder `in`.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    pub rules: Rules,
}

/// What replaces the package's settings for one problem or one case.
#[derive(Default)]
pub struct Rules {
    pub time_limit: Option<Duration>,
    pub compare: Option<Compare>,
}

impl Case {
    pub fn unnamed(input: &Path, expected: Option<&Path>) -> Self {
        Self {
            input: input.into(),
            expected: expected.map(Into::into),
            ..Self::default()
        }
    }
}

/// Cases, and a sentence on each thing that was left out.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    pub remarks: Vec<String>,
}

/// The value of `--cases`, which must be a folder.
pub fn existing_folder(path: &str) -> Result<PathBuf, &'static str> {
    let folder = Some(PathBuf::from(path)).filter(|it| it.is_dir());
    folder.ok_or("there is no such folder")
}

/// A folder of cases, which need not exist.
#[derive(Clone)]
pub struct CaseFolder {
    pub path: PathBuf,
    subfolders: Subfolders,
    /// The extensions of an answer, the preferred one first.
    answers: [&'static str; 2],
    /// Where cargo-compete keeps more cases.
    suite: Option<SuiteFile>,
    /// A folder named after the alias, beside this one, which has the full name.
    passed_over: Option<PathBuf>,
}

/// Which of a folder's own subfolders hold its cases.
#[derive(Clone)]
enum Subfolders {
    AllBut(Vec<String>),
    Only(String),
}

impl CaseFolder {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            subfolders: Subfolders::AllBut(Vec::new()),
            answers: ["out", "ans"],
            suite: None,
            passed_over: None,
        }
    }

    /// `testdata/PACKAGE` for a package's solution, and `testdata/PACKAGE/TARGET` for the others.
    pub fn of(workspace: &Workspace, subject: Subject) -> Self {
        let mut path = workspace.testdata(subject.package);
        let mut passed_over = None;
        if let Some(name) = subject.variant() {
            let (full, short) = (path.join(name), path.join(subject.alias().unwrap_or(name)));
            (path, passed_over) = match full != short && full.is_dir() {
                true => (full, Some(short).filter(|it| it.is_dir())),
                false => (short, None),
            };
        }
        let is_shared = subject.variant().is_none();
        Self {
            suite: SuiteFile::of(workspace, subject),
            passed_over,
            ..Self::new(path, subject, is_shared, Vec::new())
        }
    }

    /// The cases in the folder that was `chosen` with `--cases`, or else in the usual places.
    pub fn chosen(chosen: Option<&Path>, workspace: &Workspace, subject: Subject) -> Self {
        match chosen {
            Some(folder) => Self::within(folder, workspace, subject),
            None => Self::of(workspace, subject),
        }
    }

    /// The same layout in `folder`, where the package's and the target's level may be left out.
    fn within(folder: &Path, workspace: &Workspace, subject: Subject) -> Self {
        let subfolder =
            |folder: &Path, name: &str| Some(folder.join(name)).filter(|it| it.is_dir());
        let (folder, strangers) = match subfolder(folder, &subject.package.name) {
            Some(own) => (own, Vec::new()),
            None => (
                folder.into(),
                workspace.packages().map(|it| it.name.to_string()).collect(),
            ),
        };
        let mut names = subject.variant().into_iter().chain(subject.alias());
        match names.find_map(|name| subfolder(&folder, name)) {
            Some(own) => Self::new(own, subject, false, Vec::new()),
            None => Self::new(folder, subject, true, strangers),
        }
    }

    /// In a folder that `is_shared`, the package's other targets have subfolders.
    fn new(path: PathBuf, subject: Subject, is_shared: bool, mut strangers: Vec<String>) -> Self {
        let mut folder = Self::at(path);
        let name = &subject.target.name;
        if is_shared && subject.package.name != *name && folder.path.join(name).is_dir() {
            // Beside `a`, the folder `b` is for a binary that is yet to be written.
            folder.subfolders = Subfolders::Only(name.clone());
        } else if is_shared {
            let others = Subject::all_of(subject.package).filter(|it| it.target.name != *name);
            let names = others.flat_map(|it| it.alias().into_iter().chain([&*it.target.name]));
            strangers.extend(names.map(Into::into));
            folder.subfolders = Subfolders::AllBut(strangers);
        }
        // In a Kattis package, a `.out` is only for display.
        if let Ok(Convention::Kattis) = Metadata::of(subject.package).and_then(|it| it.convention())
        {
            folder.answers.reverse();
        }
        folder
    }

    /// Where a new case goes, so that it stays this target's when the package gets more.
    pub fn place_for_new(&self) -> PathBuf {
        match &self.subfolders {
            Subfolders::Only(own) => self.path.join(own),
            Subfolders::AllBut(_) => self.path.clone(),
        }
    }

    /// Where the cases are looked for, in words.
    pub fn places(&self) -> String {
        let suite = self.suite.iter().map(|it| &it.path);
        suite
            .chain([&self.path])
            .map(|it| show::path(it))
            .join(" or ")
    }

    /// The cases, with `2` before `10`.
    pub fn cases(&self) -> Result<Vec<Case>> {
        Ok(self.find()?.cases)
    }

    /// As [`Self::cases`], with a warning for all that looks like a case and is left out.
    pub fn cases_with_warnings(&self) -> Result<Vec<Case>> {
        let Found { cases, remarks } = self.find()?;
        for remark in remarks {
            eprintln!("warning: {}", show::printable(&remark));
        }
        Ok(cases)
    }

    fn find(&self) -> Result<Found> {
        let suite = self.suite.as_ref().map(SuiteFile::cases).transpose()?;
        let Found {
            mut cases,
            mut remarks,
        } = suite.unwrap_or_default();

        let files = self.files()?;
        let below = files.iter().flat_map(|it| it.strip_prefix(&self.path));
        let (pairs, leftovers) = pairing::sort(&below.collect_vec(), self.answers);
        let repeated: HashSet<_> = pairs.iter().map(Pair::name).duplicates().collect();
        let named = pairs.iter().map(|pair| {
            let name = Some(pair.name()).filter(|it| !repeated.contains(it));
            let name = name.unwrap_or(pair.input.into());
            Case {
                name: name.iter().map(OsStr::to_string_lossy).join("/"),
                input: self.path.join(pair.input),
                expected: pair.answer.map(|it| self.path.join(it)),
                rules: Rules::default(),
            }
        });
        cases.extend(named.sorted_by_cached_key(|it| (numbers_padded(&it.name), it.name.clone())));
        tell_apart(&mut cases);
        remarks.extend(leftovers.iter().filter_map(|it| self.remark_on(it)));
        remarks.extend(self.passed_over.iter().map(|other| {
            let [other, own] = [other, &self.path].map(|it| show::path(it));
            format!("{other} is ignored: move its cases to {own}")
        }));
        Ok(Found { cases, remarks })
    }

    fn remark_on(&self, leftover: &Leftover) -> Option<String> {
        let read = |file| fs::read(self.path.join(file)).ok();
        let (file, why) = match *leftover {
            Leftover::Unpaired { file, why } => (file, why.into()),
            Leftover::SecondAnswer { file, used } if read(file) == read(used) => return None,
            Leftover::SecondAnswer { file, used } => {
                let used = used.file_name()?.display();
                (file, format!("it differs from {used}, which is used"))
            }
        };
        Some(format!(
            "{} is ignored: {why}",
            show::path(&self.path.join(file))
        ))
    }

    /// Every file that a change to the cases may show in.
    pub fn watched_files(&self) -> Vec<PathBuf> {
        let suite = self.suite.iter().flat_map(SuiteFile::files);
        suite.chain(self.files().unwrap_or_default()).collect()
    }

    /// Hidden files are left out, such as the `._NAME.in` that macOS adds to archives.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name();
            let is_own = match &self.subfolders {
                _ if entry.depth() > 1 || !entry.file_type().is_dir() => true,
                Subfolders::AllBut(strangers) => !strangers.iter().any(|it| name == it.as_str()),
                Subfolders::Only(own) => name == own.as_str(),
            };
            is_own && !name.as_encoded_bytes().starts_with(b".")
        };
        let walk = WalkDir::new(&self.path).min_depth(1).follow_links(true);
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
}

/// Numbers the cases that have an earlier one's name.
fn tell_apart(cases: &mut [Case]) {
    let mut taken = HashSet::new();
    for case in cases {
        let name = mem::take(&mut case.name);
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut names = [name.clone()].into_iter().chain(numbered);
        case.name = names
            .find(|it| taken.insert(it.clone()))
            .expect("the numbers never run out");
    }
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
