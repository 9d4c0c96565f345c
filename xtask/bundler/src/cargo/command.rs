//! Running rustc, and Cargo whatever its version and configuration.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// The oldest supported toolchain is 1.85.
const OLDEST_MINOR: u32 = 85;

/// What `command` prints, which has to succeed.
pub fn answer(command: &mut Command) -> Result<String> {
    let output = command.output();
    let output =
        output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", said.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Runs `rustc`, and returns how it ended and its diagnostics.
pub fn compile(rustc: &mut Command) -> Result<(ExitStatus, String)> {
    let output = rustc.output().context("cannot run rustc")?;
    Ok((
        output.status,
        String::from_utf8_lossy(&output.stderr).into(),
    ))
}

/// The Cargo that started this program, or else the one on the path.
pub fn program() -> PathBuf {
    env::var_os("CARGO").unwrap_or("cargo".into()).into()
}

/// `cargo` as configured for `workspace`, with all that it builds kept in `folder`.
///
/// Cargo does not know what the bundler adds to a build, so it must share none with the user.
pub fn building_in(cargo: &Path, workspace: &Path, folder: &Path) -> Command {
    let mut command = Command::new(cargo);
    command.current_dir(workspace);
    command.env("CARGO_TARGET_DIR", folder);
    // This one is a template, to which braces in the workspace's own path would mean something.
    let relative = folder.strip_prefix(workspace).unwrap_or(folder);
    command.env("CARGO_BUILD_BUILD_DIR", relative);
    command
}

/// Fails with advice if the Cargo of `workspace` is too old for this program.
pub fn ensure_supported(workspace: &Path) -> Result<()> {
    let mut cargo = Command::new(program());
    ensure_recent(&answer(cargo.arg("--version").current_dir(workspace))?)
}

/// The same for a Cargo or rustc that gives this `version`.
pub(super) fn ensure_recent(version: &str) -> Result<()> {
    let found = version.split_whitespace().take(2).join(" ");
    ensure!(
        minor(version).is_none_or(|minor| minor >= OLDEST_MINOR),
        "this workspace uses {found}, and xtask needs Rust 1.{OLDEST_MINOR} or newer\n  \
         help: run `rustup toolchain install 1.{OLDEST_MINOR}`, and name that version in the \
         workspace's `rust-toolchain` or `rust-toolchain.toml`\n  \
         help: the old compiler can still check a bundle, with `bundle --rustc PATH`"
    );
    Ok(())
}

/// The 95 of `rustc 1.95.0` or of `1.95`.
pub fn minor(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::ensure_recent;

    #[test]
    fn the_oldest_supported_version_is_1_85() {
        ensure_recent("cargo 1.85.0 (d73d2caf9 2024-12-31)").unwrap();
        ensure_recent("rustc 1.100.0-nightly").unwrap();
        let error = ensure_recent("cargo 1.84.1 (66221abde 2024-11-19)").unwrap_err();
        assert!(error.to_string().contains("uses cargo 1.84.1, and"));
    }
}
