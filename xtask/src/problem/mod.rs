//! One program with all that it is judged by, as plain data.

mod values;

use std::path::{Path, PathBuf};
use std::time::Duration;

use runner::{Call, Limits};

pub use self::values::{Comparison, Convention, FileName, Goal, LetterCase, NamedFiles, Tolerance};
use crate::sites::Site;

/// Nothing in it tells which tool's files it was read from.
pub struct Problem {
    /// What messages call it.
    pub name: String,
    /// Its name with its title and id.
    pub heading: String,
    /// The words that name it to a command, such as `round --bin b`.
    pub selector: String,
    /// What its bundle's file is called.
    pub file_stem: String,
    pub target: Target,
    pub site: Option<&'static Site>,
    /// Whether a bundle leaves out the crates that the site supplies.
    pub judge_crates: bool,
    pub limits: Limits,
    pub files: NamedFiles,
    pub check: Check,
    pub letters: LetterCase,
    pub scoring: Option<Scoring>,
    pub interactor: Option<Helper>,
    pub generator: Helper,
    pub reference: Helper,
    pub cases: Vec<Case>,
    /// The files and folders that the cases come from, which need not exist.
    pub case_places: Vec<PathBuf>,
    /// Where a new case goes.
    pub case_folder: PathBuf,
    /// The manifest's table for settings of this problem alone.
    pub table: String,
    /// What is probably a slip in the user's files.
    pub remarks: Vec<String>,
}

/// A binary or an example, as Cargo needs to hear of it.
#[derive(Clone)]
pub struct Target {
    pub package: String,
    pub manifest: PathBuf,
    pub is_example: bool,
    pub name: String,
    pub source: PathBuf,
    pub features: Vec<String>,
}

/// What decides whether an output is right.
#[derive(Clone)]
pub enum Check {
    Same(Comparison),
    Checker(Box<Helper>),
    /// The scorers in this folder of a heuristic contest.
    Tools(PathBuf),
}

/// What a problem has whose outputs are better or worse, and not only right or wrong.
pub struct Scoring {
    pub goal: Goal,
    /// The folder of its past runs.
    pub history: PathBuf,
}

/// A checker, an interactor, a generator or a reference.
#[derive(Clone)]
pub struct Helper {
    /// Which of those it is.
    pub role: &'static str,
    pub origin: Origin,
    /// The file to open, or else the program's name.
    pub source: PathBuf,
    /// Where it runs.
    pub folder: PathBuf,
    pub args: Vec<String>,
    pub convention: Convention,
}

#[derive(Clone)]
pub enum Origin {
    Cargo(Target),
    /// With the script, if it is an interpreter.
    Ready(Call),
    /// Its source is yet to be written.
    Missing,
}

/// An input, with its answer if it has one.
#[derive(Clone, Default)]
pub struct Case {
    /// Its path below the folder of cases, without the extension or a folder `in`.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// These two replace the problem's.
    pub time_limit: Option<Duration>,
    pub check: Option<Check>,
}

impl Problem {
    pub fn checker(&self) -> Option<&Helper> {
        match &self.check {
            Check::Checker(checker) => Some(checker),
            _ => None,
        }
    }

    /// Its checker and its interactor.
    pub fn jury(&self) -> impl Iterator<Item = &Helper> {
        self.checker().into_iter().chain(&self.interactor)
    }
}

impl Target {
    pub fn new(package: &cargo_metadata::Package, target: &cargo_metadata::Target) -> Self {
        Self {
            package: package.name.to_string(),
            manifest: package.manifest_path.clone().into(),
            is_example: target.is_example(),
            name: target.name.clone(),
            source: target.src_path.clone().into(),
            features: target.required_features.clone(),
        }
    }

    /// The option that selects it, for Cargo and for our commands alike.
    pub fn option(&self) -> [&str; 2] {
        match self.is_example {
            true => ["--example", &self.name],
            false => ["--bin", &self.name],
        }
    }
}

impl Helper {
    pub fn is_missing(&self) -> bool {
        matches!(self.origin, Origin::Missing)
    }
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
