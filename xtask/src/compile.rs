//! Release builds of one target at a time, so that a broken crate holds up no other.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Package, Target};
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::workspace::Workspace;

/// The binary that `cargo run` would pick, or else the one named after the package.
pub fn solution(package: &Package) -> Result<&Target> {
    let bins = package.targets.iter().filter(|t| t.is_bin()).collect_vec();
    let wanted = package.default_run.as_deref().unwrap_or(&package.name);
    match (bins.iter().find(|bin| bin.name == wanted), &bins[..]) {
        (Some(bin), _) | (None, [bin]) => Ok(bin),
        (None, []) => bail!("{} has no binary", package.name),
        (None, _) => bail!(
            "{} has several binaries; name the solution with `default-run` in its manifest",
            package.name
        ),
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
pub fn release(workspace: &Workspace, package: &Package, target: &Target) -> Result<PathBuf> {
    let mut cargo = workspace.cargo("build");
    cargo.args(["--release", "--quiet", "--message-format=json"]);
    cargo.args(["--package", &package.id.repr, flag(target), &target.name]);
    if !target.required_features.is_empty() {
        cargo.args(["--features", &target.required_features.join(",")]);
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
