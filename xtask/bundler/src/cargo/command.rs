//! Running rustc, and Cargo whatever its version and configuration.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};
use cargo_metadata::PackageId;
use itertools::Itertools;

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

/// What selects the package `id` after `--package`.
pub fn package_spec(id: &PackageId) -> String {
    match old_form(id) {
        Some((name, version, source)) => {
            format!("{}#{name}@{version}", source.trim_start_matches("path+"))
        }
        None => id.repr.clone(),
    }
}

/// Text that starts with where the package `id` comes from, such as `path+file://…`.
pub fn source(id: &PackageId) -> &str {
    old_form(id).map_or(&id.repr, |(_, _, source)| source)
}

/// Before Cargo 1.77, an id was `NAME VERSION (SOURCE)`.
fn old_form(id: &PackageId) -> Option<(&str, &str, &str)> {
    let (name, version, source) = id.repr.splitn(3, ' ').collect_tuple()?;
    Some((name, version, source.strip_prefix('(')?.strip_suffix(')')?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_of_old_and_new_cargos_give_a_spec_and_a_source() {
        let [old, new] = [
            "app 0.1.0 (path+file:///my%20(old)/a)",
            "path+file:///my%20(old)/a#app@0.1.0",
        ]
        .map(|repr| PackageId { repr: repr.into() });
        assert_eq!(package_spec(&old), "file:///my%20(old)/a#app@0.1.0");
        assert_eq!(package_spec(&new), new.repr);
        assert!(source(&old).starts_with("path+") && source(&new).starts_with("path+"));
    }
}
