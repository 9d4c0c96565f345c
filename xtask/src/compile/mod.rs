//! Builds of one target at a time, so that a broken crate holds up no other.

mod report;

use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use bundler::fresh;
use cargo_metadata::Target;
use indicatif::{ProgressBar, ProgressFinish};
use tempfile::TempDir;

use self::report::Report;
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{judge, runner, toolchain};

/// The path of a built program, which lasts as long as this value.
pub struct Executable {
    path: PathBuf,
    /// What the compiler said of the package's own code.
    pub warnings: Vec<String>,
    _folder: TempDir,
}

impl Executable {
    /// Has `build` make a program in a folder that no other run shares.
    pub fn in_scratch(
        workspace: &Workspace,
        build: impl FnOnce(&Path) -> Result<PathBuf>,
    ) -> Result<Self> {
        let home = workspace.own_folder();
        let folder = fs::create_dir_all(&home).and_then(|()| tempfile::tempdir_in(&home));
        let folder = folder.with_context(|| format!("cannot write {}", home.display()))?;
        Ok(Self {
            path: build(folder.path())?,
            warnings: Vec::new(),
            _folder: folder,
        })
    }
}

impl Deref for Executable {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

/// The option that selects `target`, for Cargo and for `bundle` alike.
pub fn flag(target: &Target) -> &'static str {
    if target.is_bin() {
        "--bin"
    } else {
        "--example"
    }
}

/// How a program is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// With overflow checks, debug assertions and what a backtrace needs.
    Checked,
}

impl Profile {
    /// Cargo's name for it and its folder. A profile of our own costs the user's no rebuild.
    fn name(self) -> &'static str {
        match self {
            Self::Release => "release",
            Self::Checked => "checked-by-xtask",
        }
    }
}

const CHECKED_SETTINGS: [&str; 6] = [
    "inherits='dev'",
    "opt-level=1",
    "overflow-checks=true",
    "debug-assertions=true",
    "debug='limited'",
    "strip=false",
];

/// Builds a binary or an example for speed. An error holds the compiler's words.
pub fn release(workspace: &Workspace, subject: Subject) -> Result<Executable> {
    build(workspace, subject, Profile::Release)
}

/// Builds a solution, whose stack is the metadata's unless its limits are a helper's.
pub fn build(workspace: &Workspace, subject: Subject, profile: Profile) -> Result<Executable> {
    let stack = match profile {
        Profile::Release => judge::stack_of(subject, None),
        Profile::Checked => judge::helpers_stack(subject),
    };
    build_with(workspace, subject, profile, stack)
}

/// Builds a checker, an interactor, a generator or a reference.
pub fn helper(workspace: &Workspace, subject: Subject, profile: Profile) -> Result<Executable> {
    build_with(workspace, subject, profile, judge::helpers_stack(subject))
}

/// Builds a binary or an example, and copies it out of the reach of later builds.
fn build_with(
    workspace: &Workspace,
    subject: Subject,
    profile: Profile,
    stack: u64,
) -> Result<Executable> {
    let mut warnings = Vec::new();
    let executable = Executable::in_scratch(workspace, |folder| {
        let _spinner = spinner(format!("building {}", subject.target.name));
        // Cargo's own lock ends before the copy is made, and two packages may each have an `a`.
        let lock = File::create(folder.with_file_name(format!("{}.lock", profile.name())))?;
        // Like Cargo, go on without it where the file system has no locks.
        let _ = lock.lock();
        let mut build = building(workspace, subject, profile, stack);
        let clean = || cargo(workspace, "clean", profile);
        let said = Report(fresh::build(&mut build, clean, |_| false, &|_| ())?);
        if said.0.failure.is_some() {
            bundler::ensure_supported(workspace.root())?;
        }
        warnings = said.warnings(subject);
        let built = said.executable(subject)?;
        let copy = folder.join(built.file_name().expect("it is a file"));
        fs::copy(&built, &copy).with_context(|| format!("cannot copy {}", built.display()))?;
        Ok(copy)
    })?;
    Ok(Executable {
        warnings,
        ..executable
    })
}

/// Shows `message` in a terminal for as long as the result lives.
pub fn spinner(message: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_message(message)
}

/// The user's files that went into the last builds of `subject`, as Cargo lists them.
pub fn sources(workspace: &Workspace, subject: Subject) -> Vec<PathBuf> {
    let kind = if subject.target.is_bin() {
        ""
    } else {
        "examples"
    };
    let list = |profile: Profile| {
        let folder = workspace.target_dir().join(profile.name()).join(kind);
        fs::read_to_string(folder.join(format!("{}.d", subject.target.name)))
    };
    let lists = [Profile::Release, Profile::Checked]
        .into_iter()
        .flat_map(list);
    let files = lists.flat_map(|list| fresh::listed_in(&list));
    files
        .filter(|file| !file.starts_with(workspace.target_dir()))
        .collect()
}

fn cargo(workspace: &Workspace, subcommand: &str, profile: Profile) -> Command {
    let (mut cargo, name) = (workspace.cargo(subcommand), profile.name());
    cargo.args(["--quiet", "--profile", name]);
    if profile == Profile::Checked {
        cargo.args(CHECKED_SETTINGS.map(|setting| format!("--config=profile.{name}.{setting}")));
    }
    cargo
}

fn building(workspace: &Workspace, subject: Subject, profile: Profile, stack: u64) -> Command {
    let Subject { package, target } = subject;
    let mut cargo = cargo(workspace, "rustc", profile);
    cargo.args(["--message-format=json", flag(target), &target.name]);
    cargo.args(["--package", &package.id.repr]);
    cargo.args(["--features", &subject.features().join(",")]);
    let stack = runner::stack_argument(stack, &toolchain::rustc(), workspace.root());
    cargo.arg("--").args(stack);
    cargo
}
