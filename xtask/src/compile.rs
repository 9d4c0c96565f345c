//! Builds of one target at a time, so that a broken crate holds up no other.

use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Target};
use indicatif::{ProgressBar, ProgressFinish};
use itertools::Itertools;
use tempfile::TempDir;

use crate::subject::Subject;
use crate::workspace::Workspace;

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
        let home = workspace.target_dir().join("xtask");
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

/// Builds a binary or an example, and copies it out of the reach of later builds.
pub fn build(workspace: &Workspace, subject: Subject, profile: Profile) -> Result<Executable> {
    let mut warnings = Vec::new();
    let executable = Executable::in_scratch(workspace, |folder| {
        let spinner = ProgressBar::new_spinner()
            .with_message(format!("building {}", subject.target.name))
            .with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(100));
        // Cargo's own lock ends before the copy is made, and two packages may each have an `a`.
        let lock = File::create(folder.with_file_name(format!("{}.lock", profile.name())))?;
        // Like Cargo, go on without it where the file system has no locks.
        let _ = lock.lock();
        let built = cargo_build(workspace, subject, profile, &mut warnings)?;
        let copy = folder.join(built.file_name().expect("it is a file"));
        fs::copy(&built, &copy).with_context(|| format!("cannot copy {}", built.display()))?;
        Ok(copy)
    })?;
    Ok(Executable {
        warnings,
        ..executable
    })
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
    // The list is a rule of a makefile, with a backslash before each space in a path.
    let lists = [Profile::Release, Profile::Checked]
        .into_iter()
        .flat_map(list)
        .join(" ")
        .replace("\\ ", "\0");
    let files = lists
        .split_whitespace()
        .map(|file| PathBuf::from(file.replace('\0', " ")));
    files
        .filter(|file| !file.starts_with(workspace.target_dir()))
        .collect()
}

fn cargo_build(
    workspace: &Workspace,
    subject: Subject,
    profile: Profile,
    warnings: &mut Vec<String>,
) -> Result<PathBuf> {
    let Subject { package, target } = subject;
    let mut cargo = workspace.cargo("build");
    let name = profile.name();
    cargo.args(["--quiet", "--message-format=json", "--profile", name]);
    if profile == Profile::Checked {
        cargo.args(CHECKED_SETTINGS.map(|setting| format!("--config=profile.{name}.{setting}")));
    }
    cargo.args([
        "--package",
        &bundler::package_spec(&package.id),
        flag(target),
        &target.name,
    ]);
    if !subject.features().is_empty() {
        cargo.args(["--features", &subject.features().join(",")]);
    }
    let output = cargo.output().context("cannot run cargo")?;

    let mut executable = None;
    let mut errors = String::new();
    for message in Message::parse_stream(&output.stdout[..]) {
        match message? {
            Message::CompilerArtifact(built) if built.target.src_path == target.src_path => {
                executable = built.executable.or(executable);
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                errors.extend(said.message.rendered);
            }
            Message::CompilerMessage(said)
                if said.package_id == package.id && !said.message.spans.is_empty() =>
            {
                warnings.extend(said.message.rendered);
            }
            _ => {}
        }
    }
    if errors.is_empty() {
        errors = String::from_utf8_lossy(&output.stderr).into_owned();
    }
    match executable {
        Some(executable) if output.status.success() => Ok(executable.into()),
        _ => bail!("{} does not build:\n{}", target.name, errors.trim_end()),
    }
}
