//! Release builds of one target at a time, so that a broken crate holds up no other.

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Target};
use indicatif::ProgressBar;
use tempfile::TempDir;

use crate::subject::Subject;
use crate::workspace::Workspace;

/// The path of a built program, which lasts as long as this value.
pub struct Executable {
    path: PathBuf,
    _folder: Option<TempDir>,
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
            _folder: Some(folder),
        })
    }
}

impl From<PathBuf> for Executable {
    fn from(path: PathBuf) -> Self {
        Self {
            path,
            _folder: None,
        }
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

/// Builds a binary or an example and returns its executable. An error holds the compiler's words.
pub fn release(workspace: &Workspace, subject: Subject) -> Result<PathBuf> {
    let Subject { package, target } = subject;
    let mut cargo = workspace.cargo("build");
    cargo.args(["--release", "--quiet", "--message-format=json"]);
    cargo.args(["--package", &package.id.repr, flag(target), &target.name]);
    if !subject.features().is_empty() {
        cargo.args(["--features", &subject.features().join(",")]);
    }

    let spinner = ProgressBar::new_spinner().with_message(format!("building {}", target.name));
    spinner.enable_steady_tick(Duration::from_millis(100));
    let output = cargo.output();
    spinner.finish_and_clear();
    let output = output.context("cannot run cargo")?;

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
