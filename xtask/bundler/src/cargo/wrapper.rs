//! Writing down each of Cargo's calls of rustc.
//!
//! `cargo metadata` unifies features over the whole workspace and knows nothing of build
//! scripts. So the running program stands in as Cargo's `RUSTC_WRAPPER`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::model::invocation::Invocation;

/// Set for Cargo, so that the program it starts knows to act as the wrapper.
const WRAPPER_MODE: &str = "XTASK_WRAPS_RUSTC";

/// The cfg that turns local-only code off.
const LOCAL_ONLY_SWITCH: &str = "bundled";

/// Makes `cargo` run rustc through this program.
pub fn record_with(cargo: &mut Command) -> Result<()> {
    let wrapper = env::current_exe().context("cannot find xtask's own program")?;
    cargo.env("RUSTC_WRAPPER", wrapper).env(WRAPPER_MODE, "1");
    Ok(())
}

/// If Cargo started this program in place of rustc, runs rustc and returns how that went.
///
/// A program that bundles has to call this first, and exit with the result if there is one.
pub fn act_as_rustc_wrapper() -> Option<Result<ExitCode>> {
    env::var_os(WRAPPER_MODE).map(|_| wrap(env::args().skip(1)))
}

fn wrap(mut args: impl Iterator<Item = String>) -> Result<ExitCode> {
    let mut call = Invocation {
        rustc: args.next().context("no compiler to wrap")?.into(),
        args: args.collect(),
        folder: env::current_dir()?,
        env: BTreeMap::new(),
    };
    call.args
        .extend(["--cfg", LOCAL_ONLY_SWITCH].map(Into::into));
    // Switching code off leaves imports unused, which must not trip a `#![deny]`.
    if call.values("--cap-lints").next().is_none() {
        call.args.extend(["--cap-lints", "allow"].map(Into::into));
    }
    if !call.command().args(&call.args).status()?.success() {
        return Ok(ExitCode::FAILURE);
    }
    if let Some(stem) = call.output_stem() {
        call.env = relevant_env(&fs::read_to_string(stem.with_extension("d")).unwrap_or_default());
        fs::write(record_path(&stem), serde_json::to_vec(&call)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn relevant_env(dep_info: &str) -> BTreeMap<String, String> {
    let reads = dep_info
        .lines()
        .filter_map(|l| l.strip_prefix("# env-dep:"));
    let read = reads
        .filter_map(|read| read.split('=').next())
        .collect_vec();
    let prefixes = [
        "CARGO_PKG_",
        "CARGO_MANIFEST_",
        "CARGO_CRATE_",
        "CARGO_BIN_",
    ];
    let is_relevant = |name: &str| {
        prefixes.iter().any(|prefix| name.starts_with(prefix))
            || ["OUT_DIR", "RUSTUP_TOOLCHAIN"].contains(&name)
            || read.contains(&name)
    };
    let text = |value: OsString| value.into_string().ok();
    let all = env::vars_os().filter_map(|(name, value)| Some((text(name)?, text(value)?)));
    all.filter(|(name, _)| is_relevant(name)).collect()
}

/// Every output of one call ends in the same `-HASH`, whatever its prefix and extension.
fn record_path(output: &Path) -> PathBuf {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let hash = stem.rsplit('-').next().unwrap_or_default();
    output.with_file_name(format!("{hash}.invocation.json"))
}

/// The call that produced `artifact`.
pub fn call_behind(artifact: &Path) -> Option<Invocation> {
    serde_json::from_slice(&fs::read(record_path(artifact)).ok()?).ok()
}
