//! Builds of one target at a time, so that a broken crate holds up no other.

mod executable;
mod helper;
mod printing;
mod stack;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use bundler::{Build, fresh};
use cargo_metadata::Package;
use cargo_metadata::diagnostic::DiagnosticLevel;

pub use self::executable::Executable;
pub use self::helper::Built;
pub use self::printing::mixed_printing;
pub use self::stack::stack_argument;
use crate::problem::{Problem, Target};
use crate::show;
use crate::workspace::{Workspace, toolchain};

/// How a program is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Release,
    /// With overflow checks, debug assertions and what a backtrace needs.
    Checked,
}

impl Profile {
    /// What `--debug` chooses.
    pub fn checked_if(is_debugging: bool) -> Self {
        if is_debugging {
            Self::Checked
        } else {
            Self::Release
        }
    }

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

/// Builds the problem's own program. An error holds the compiler's words.
pub fn solution(workspace: &Workspace, problem: &Problem, profile: Profile) -> Result<Executable> {
    build(workspace, &problem.target, profile, problem.limits.stack)
}

/// Builds a binary or an example, and copies it out of the reach of later builds.
pub fn build(
    workspace: &Workspace,
    target: &Target,
    profile: Profile,
    stack: u64,
) -> Result<Executable> {
    let _spinner = show::spinner(format!("building {}", target.name));
    let package = workspace.buildable(&target.manifest)?;
    let cargo = |subcommand| cargo(workspace, subcommand, &package, profile);
    let mut rustc = cargo("rustc");
    rustc.args(target.option()).arg("--message-format=json");
    rustc.args(["--package", &package.id.repr]);
    rustc.args(["--features", &target.features.join(","), "--"]);
    rustc.args(stack_argument(stack, &toolchain::rustc(), &workspace.root));

    // Cargo's own lock ends before the copy is made, and two packages may each have an `a`.
    let _turn = workspace.take_turn(profile.name())?;
    let build = fresh::build(&mut rustc, || cargo("clean"), |_| false, &|_| {})?;
    if build.failure.is_some() {
        bundler::ensure_supported(&workspace.root)?;
    }
    let built = program_of(&build, &package, target)?;
    let mut executable = Executable::in_scratch(workspace, |folder| {
        let copy = folder.join(built.file_name().expect("it is a file"));
        fs::copy(&built, &copy).with_context(|| format!("cannot copy {}", built.display()))?;
        Ok(copy)
    })?;
    let messages = build.messages.into_iter();
    let own = messages.filter(|it| it.package_id == package.id && !it.message.spans.is_empty());
    executable.warnings = own.flat_map(|it| it.message.rendered).collect();
    Ok(executable)
}

fn cargo(workspace: &Workspace, subcommand: &str, package: &Package, profile: Profile) -> Command {
    let (mut cargo, name) = (workspace.cargo(subcommand, package), profile.name());
    cargo.args(["--quiet", "--profile", name]);
    if profile == Profile::Checked {
        cargo.args(CHECKED_SETTINGS.map(|setting| format!("--config=profile.{name}.{setting}")));
    }
    cargo
}

fn program_of(build: &Build, package: &Package, target: &Target) -> Result<PathBuf> {
    if let Some(said) = &build.failure {
        let messages = build.messages.iter().map(|it| &it.message);
        let errors = messages.filter(|it| it.level == DiagnosticLevel::Error);
        let errors: String = errors.flat_map(|it| it.rendered.as_deref()).collect();
        let why = if errors.is_empty() { said } else { &errors };
        bail!("{} does not build:\n{}", target.name, why.trim_end());
    }
    let mut own = build
        .artifacts
        .iter()
        .filter(|it| it.package_id == package.id && it.target.name == target.name);
    let executable = own.find_map(|it| it.executable.clone());
    Ok(executable.context("Cargo reported no program")?.into())
}

/// The user's files that went into the last builds of `target`, as Cargo lists them.
pub fn sources(workspace: &Workspace, target: &Target) -> Vec<PathBuf> {
    let kind = if target.is_example { "examples" } else { "" };
    let list = |profile: Profile| {
        let folder = workspace.target_dir.join(profile.name()).join(kind);
        fs::read_to_string(folder.join(format!("{}.d", target.name)))
    };
    let lists = [Profile::Release, Profile::Checked]
        .into_iter()
        .flat_map(list);
    let files = lists.flat_map(|list| fresh::listed_in(&list));
    files
        .filter(|file| !file.starts_with(&workspace.target_dir))
        .collect()
}
