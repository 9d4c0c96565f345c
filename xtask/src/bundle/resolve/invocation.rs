//! How Cargo called rustc for one crate: the ground truth for features, cfgs and dependencies.
//!
//! `cargo metadata` unifies features over the whole workspace and knows nothing of build
//! scripts. So xtask stands in as Cargo's `RUSTC_WRAPPER` and writes each call down.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Set for Cargo, so that the xtask it starts knows to act as the wrapper.
const WRAPPER_MODE: &str = "XTASK_WRAPS_RUSTC";

/// The cfg that turns local-only code off.
const LOCAL_ONLY_SWITCH: &str = "bundled";

#[derive(Serialize, Deserialize)]
pub struct Invocation {
    rustc: PathBuf,
    args: Vec<String>,
    pub folder: PathBuf,
    /// Cargo's variables and those that the crate read; nothing else, as this goes to disk.
    pub env: BTreeMap<String, String>,
}

/// Makes `cargo` run rustc through this program.
pub fn record_with(cargo: &mut Command) -> Result<()> {
    let wrapper = env::current_exe().context("cannot find xtask's own program")?;
    cargo.env("RUSTC_WRAPPER", wrapper).env(WRAPPER_MODE, "1");
    Ok(())
}

/// If Cargo started this program in place of rustc, runs rustc and returns how that went.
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

impl Invocation {
    /// The call that produced `artifact`.
    pub fn of(artifact: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(record_path(artifact)).ok()?).ok()
    }

    /// The values of a flag written as `FLAG VALUE` or `FLAG=VALUE`.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        let values = self.args.iter().enumerate();
        values.filter_map(move |(at, arg)| match arg.strip_prefix(flag)? {
            "" => self.args.get(at + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        })
    }

    /// The same call for `root` and `edition`, with its outputs left for the caller to choose.
    pub fn replay(&self, root: &Path, edition: &str) -> Command {
        const REPLACED: &[&str] = &[
            "--edition",
            "--emit",
            "--out-dir",
            "--json",
            "--error-format",
        ];
        let mut command = self.command();
        let mut args = self.args.iter().peekable();
        while let Some(arg) = args.next() {
            let flag = arg.split('=').next().unwrap_or_default();
            let is_cache = arg == "-C" && args.peek().is_some_and(|v| v.starts_with("incremental"));
            if is_cache || REPLACED.contains(&arg.as_str()) {
                args.next();
            } else if !REPLACED.contains(&flag) && !self.is_root(arg) {
                command.arg(arg);
            }
        }
        command.arg(root).args(["--edition", edition]);
        command
    }

    /// rustc without arguments, in this call's folder and environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.rustc);
        command.current_dir(&self.folder).envs(&self.env);
        command
    }

    /// Cargo puts the root file first among the arguments that are no flag or flag value.
    fn is_root(&self, arg: &str) -> bool {
        let mut rest = self
            .args
            .iter()
            .skip_while(|a| *a != "--crate-name")
            .skip(2);
        rest.find(|a| !a.starts_with('-')).is_some_and(|a| a == arg)
    }

    fn output_stem(&self) -> Option<PathBuf> {
        let suffix = self
            .values("-C")
            .find_map(|v| v.strip_prefix("extra-filename="))?;
        let name = self.values("--crate-name").next()?;
        Some(Path::new(self.values("--out-dir").next()?).join(format!("{name}{suffix}")))
    }
}
