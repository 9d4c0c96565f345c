//! Finding the test cases of a binary or an example.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::metadata::{Convention, Metadata};
use crate::subject::Subject;
use crate::workspace::Workspace;

/// An input, with its answer if it has one.
pub struct Case {
    /// Its path below the folder of cases, without the extension or a folder `in`.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

impl Case {
    pub fn unnamed(input: &Path, expected: Option<&Path>) -> Self {
        Self {
            name: String::new(),
            input: input.into(),
            expected: expected.map(Into::into),
        }
    }
}

/// A folder of cases, which need not exist.
#[derive(Clone)]
pub struct CaseFolder {
    pub path: PathBuf,
    subfolders: Subfolders,
    /// The extensions of an answer, the preferred one first.
    answers: [&'static str; 2],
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
        }
    }

    /// `testdata/PACKAGE` for a package's solution, and `testdata/PACKAGE/TARGET` for the others.
    pub fn of(workspace: &Workspace, subject: Subject) -> Self {
        let mut path = workspace.testdata(subject.package);
        path.extend(subject.variant());
        let is_shared = subject.variant().is_none();
        Self::new(path, subject, is_shared, Vec::new())
    }

    /// The same layout in `folder`, where the package's and the target's level may be left out.
    pub fn within(folder: &Path, workspace: &Workspace, subject: Subject) -> Self {
        let subfolder =
            |folder: &Path, name: &str| Some(folder.join(name)).filter(|it| it.is_dir());
        let (folder, strangers) = match subfolder(folder, &subject.package.name) {
            Some(own) => (own, Vec::new()),
            None => (
                folder.into(),
                workspace.packages().map(|it| it.name.to_string()).collect(),
            ),
        };
        match subject.variant().and_then(|name| subfolder(&folder, name)) {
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
            let others = Subject::all_of(subject.package).map(|it| it.target.name.clone());
            strangers.extend(others.filter(|other| other != name));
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

    /// The cases, with `2` before `10`.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let files = self.files()?.into_iter();
        let mut cases = files.filter_map(|file| self.case_at(file)).collect_vec();
        let repeated: HashSet<_> = cases
            .iter()
            .map(|it| it.name.clone())
            .duplicates()
            .collect();
        for case in cases.iter_mut().filter(|it| repeated.contains(&it.name)) {
            case.name = self.name_of(&case.input);
        }
        cases.sort_by_cached_key(|case| (numbers_padded(&case.name), case.name.clone()));
        Ok(cases)
    }

    /// The answer files that no verdict on `cases` will depend on, each with the reason.
    pub fn ignored_answers(&self, cases: &[Case]) -> Result<Vec<(PathBuf, &'static str)>> {
        let used: HashSet<_> = cases.iter().flat_map(|case| &case.expected).collect();
        let why = |file: &PathBuf| {
            if used.contains(file) {
                None
            } else if is_in(file, "out") && file.parent()?.with_file_name("in").is_dir() {
                Some("no input in the folder `in` takes it as its answer")
            } else if !self.is_answer(file) {
                None
            } else if !file.with_extension("in").exists() {
                Some("it has no .in beside it")
            } else {
                let is_overridden = file.extension()? == "ans"
                    && fs::read(file.with_extension("out")).ok()? != fs::read(file).ok()?;
                is_overridden.then_some("it differs from the .out beside it, which is used")
            }
        };
        let files = self.files()?.into_iter();
        Ok(files
            .filter_map(|file| why(&file).map(|why| (file, why)))
            .collect())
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

    /// `NAME.in` with its answer beside it, or `in/NAME` with its answer in `out`.
    fn case_at(&self, input: PathBuf) -> Option<Case> {
        let (folder, file) = (input.parent()?, input.file_name()?);
        let answers_in =
            |folder: &Path| self.answers.map(|it| folder.join(file).with_extension(it));
        let mut answers = answers_in(folder).to_vec();
        let mut is_input = input.extension() == Some(OsStr::new("in"));
        let mut name = input.with_extension("");
        if is_in(&input, "in") && folder != self.path && !self.is_answer(&input) {
            let out = folder.with_file_name("out");
            answers.extend(answers_in(&out));
            answers.push(out.join(file));
            is_input |= input.extension().is_none_or(|it| it == "txt") || out.join(file).is_file();
            name = folder.with_file_name(input.file_stem()?);
        }
        is_input.then(|| Case {
            name: self.name_of(&name),
            expected: answers.into_iter().find(|path| path.is_file()),
            input: input.clone(),
        })
    }

    fn is_answer(&self, file: &Path) -> bool {
        self.answers
            .iter()
            .any(|it| file.extension() == Some(OsStr::new(it)))
    }

    fn name_of(&self, path: &Path) -> String {
        let below = path.strip_prefix(&self.path).unwrap_or(path);
        below.iter().map(OsStr::to_string_lossy).join("/")
    }
}

fn is_in(file: &Path, folder: &str) -> bool {
    file.parent().is_some_and(|parent| parent.ends_with(folder))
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
