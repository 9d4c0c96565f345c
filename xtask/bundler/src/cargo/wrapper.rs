//! Writing down each of Cargo's calls of rustc.
//!
//! `cargo metadata` unifies features over the whole workspace and knows nothing of build
//! scripts. So the running program stands in as Cargo's `RUSTC_WRAPPER`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};
use itertools::Itertools;
use tempfile::NamedTempFile;

use super::cache::write_whole;
use super::script;
use crate::model::invocation::Invocation;
use crate::model::progress::{Progress, Report};

/// Set for Cargo, so that the program it starts knows to act as the wrapper.
const WRAPPER_MODE: &str = "XTASK_WRAPS_RUSTC";

/// The wrapper whose place this program takes, and which it calls in turn.
const USERS_WRAPPER: &str = "XTASK_USERS_RUSTC_WRAPPER";

/// The cfg that turns local-only code off.
const LOCAL_ONLY_SWITCH: &str = "bundled";

/// Makes `cargo`, run in `workspace`, call rustc through this program.
pub fn record_with(cargo: &mut Command, workspace: &Path, report: Report) -> Result<()> {
    let wrapper = env::current_exe().context("cannot find xtask's own program")?;
    cargo.env("RUSTC_WRAPPER", wrapper).env(WRAPPER_MODE, "1");
    match cargo_config2::Config::load_with_cwd(workspace) {
        Ok(config) => {
            cargo.envs(config.build.rustc_wrapper.map(|it| (USERS_WRAPPER, it)));
        }
        // Only Cargo can say that its configuration is wrong.
        Err(error) => report(Progress::Warning(format!(
            "any `rustc-wrapper` is skipped: {:#}",
            anyhow::Error::from(error)
        ))),
    }
    Ok(())
}

/// If Cargo started this program in place of rustc, runs rustc and returns how that went.
///
/// A program that bundles has to call this first, and exit with the result if there is one.
pub fn act_as_rustc_wrapper() -> Option<Result<ExitCode>> {
    env::var_os(WRAPPER_MODE).map(|_| wrap(env::args().skip(1).collect()))
}

/// `words` are Cargo's workspace wrapper if there is one, then rustc, then its arguments.
fn wrap(words: Vec<String>) -> Result<ExitCode> {
    let is_program = |word: &&String| !word.starts_with(['-', '@']);
    let (programs, given) = words.split_at(words.iter().take_while(is_program).count());
    let users = env::var_os(USERS_WRAPPER).into_iter();
    let chain = users.chain(programs.iter().map(Into::into)).collect_vec();
    let in_full = given.iter().map(|arg| expanded(arg));
    let mut call = Invocation {
        rustc: programs.last().context("no compiler to wrap")?.into(),
        args: in_full.flatten_ok().try_collect()?,
        folder: env::current_dir()?,
        ..Invocation::default()
    };
    // Diagnostics have to name files that can be opened.
    call.remove("--remap-path-prefix");
    super::profile::unset_local_cfgs(&mut call);
    call.args
        .extend(["--cfg", LOCAL_ONLY_SWITCH].map(Into::into));
    // Switching code off leaves imports unused, which must not trip a `#![deny]`. Where Cargo
    // only asks about the target, it reads the warnings.
    if call.output_stem().is_some() && call.values("--cap-lints").next().is_none() {
        call.args.extend(["--cap-lints", "allow"].map(Into::into));
    }

    // Cargo resorts to a file when the arguments are too long for the system.
    let (mut file, mut args) = (None, call.args.clone());
    if let [only] = given
        && only.starts_with('@')
    {
        let file = file.insert(NamedTempFile::new()?);
        fs::write(&file, args.join("\n"))?;
        args = vec![format!("@{}", file.path().display())];
    }
    let status = through(&chain, &args).status();
    let status = status.with_context(|| format!("cannot run {}", chain[0].display()))?;
    if let Some(stem) = call.output_stem().filter(|_| status.success()) {
        if chain.len() > 1 {
            let own = cfgs(&[&call.rustc], &args)?;
            let added = cfgs(&chain, &args)?.into_iter();
            let added = added.filter(|cfg| !own.contains(cfg));
            call.args.extend(added.map(|cfg| format!("--cfg={cfg}")));
        }
        call.env = relevant_env(&fs::read_to_string(stem.with_extension("d")).unwrap_or_default());
        call.local_variables = local_variables(&call.env);
        write_whole(&record_path(&stem), &serde_json::to_string(&call)?)?;
    }
    Ok(ExitCode::from(u8::from(!status.success())))
}

/// The arguments that `arg` stands for: as in rustc, `@FILE` gives one for each line.
fn expanded(arg: &str) -> Result<Vec<String>> {
    let Some(file) = arg.strip_prefix('@') else {
        return Ok(vec![arg.into()]);
    };
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
    Ok(text.lines().map(Into::into).collect())
}

fn through(chain: &[impl AsRef<OsStr>], args: &[String]) -> Command {
    let mut command = Command::new(&chain[0]);
    command.args(&chain[1..]).args(args);
    command
}

/// The cfgs that reach the compiler through `chain`, where a wrapper may add its own.
fn cfgs(chain: &[impl AsRef<OsStr>], args: &[String]) -> Result<Vec<String>> {
    let printed = through(chain, args).arg("--print=cfg").output()?.stdout;
    let printed = String::from_utf8_lossy(&printed);
    let is_cfg = |line: &&str| syn::parse_str::<syn::Meta>(line).is_ok();
    // rustc derives these from other flags, and takes no `--cfg` for them.
    let is_built_in = |line: &&str| {
        let starts = ["target_", "debug_assertions", "overflow_checks", "panic="];
        starts.iter().any(|start| line.starts_with(start))
    };
    let cfgs = printed.lines().filter(|it| is_cfg(it) && !is_built_in(it));
    Ok(cfgs.map(Into::into).collect())
}

fn relevant_env(dep_info: &str) -> BTreeMap<String, String> {
    let lines = dep_info.lines();
    let reads = lines.filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
    let read = reads.collect_vec();
    let is_relevant =
        |name: &str| is_cargos(name) || name == "RUSTUP_TOOLCHAIN" || read.contains(&name);
    let text = |value: OsString| value.into_string().ok();
    let all = env::vars_os().filter_map(|(name, value)| Some((text(name)?, text(value)?)));
    all.filter(|(name, _)| is_relevant(name)).collect()
}

/// Whether Cargo sets the variable `name` to describe a crate.
fn is_cargos(name: &str) -> bool {
    let kinds = ["PKG_", "MANIFEST_", "CRATE_", "BIN_", "PRIMARY_PACKAGE"];
    let of_cargo = name.strip_prefix("CARGO_").unwrap_or_default();
    name == "OUT_DIR" || kinds.iter().any(|kind| of_cargo.starts_with(kind))
}

/// Those of a crate's `variables` that come from the user's shell or from `[env]`.
fn local_variables(variables: &BTreeMap<String, String>) -> Vec<String> {
    let output = (variables.get("OUT_DIR")).and_then(|folder| script::output(folder.as_ref()));
    let settings = output.map_or(Vec::new(), |it| script::values(&it, "rustc-env"));
    let is_scripts = |name| settings.iter().any(|it| it.split('=').next() == Some(name));
    let names = variables
        .keys()
        .filter(|it| !is_cargos(it) && !is_scripts(it));
    names.cloned().collect()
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
