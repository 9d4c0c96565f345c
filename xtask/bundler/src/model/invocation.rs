//! How Cargo called rustc for one crate: the ground truth for features, cfgs and dependencies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cfg_expr::targets::get_builtin_target_by_triple;
use serde::{Deserialize, Serialize};

use super::edition::Edition;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Invocation {
    /// The compiler itself, behind any wrappers.
    pub rustc: PathBuf,
    /// With the contents of each `@FILE` in its place.
    pub args: Vec<String>,
    pub folder: PathBuf,
    /// Cargo's variables and those that the crate read; nothing else, as this goes to disk.
    pub env: BTreeMap<String, String>,
    /// The cfgs of the user's rustflags, which were taken out of `args`.
    pub local_cfgs: Vec<String>,
    /// The names in `env` that neither Cargo nor a build script has set.
    pub local_variables: Vec<String>,
}

impl Invocation {
    /// The values of a flag written as `FLAG VALUE`, `--FLAG=VALUE` or `-FVALUE`.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.args.len()).filter_map(move |at| self.value_at(at, flag))
    }

    /// Each `flag` with its value, for another call.
    pub fn flags<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.values(flag).flat_map(move |value| [flag, value])
    }

    fn value_at(&self, at: usize, flag: &str) -> Option<&str> {
        match self.args[at].strip_prefix(flag)? {
            "" => self.args.get(at + 1).map(String::as_str),
            rest if flag.starts_with("--") => rest.strip_prefix('='),
            rest => Some(rest),
        }
    }

    /// Takes out each `flag` with its value.
    pub fn remove(&mut self, flag: &str) {
        self.remove_if(flag, |_, _| true);
    }

    /// Takes out each `flag` whose position and value pass `test`, and returns those values.
    pub fn remove_if(&mut self, flag: &str, test: impl Fn(usize, &str) -> bool) -> Vec<String> {
        let mut removed = Vec::new();
        for at in (0..self.args.len()).rev() {
            if let Some(value) = self.value_at(at, flag).filter(|value| test(at, value)) {
                removed.insert(0, value.into());
                let last = at + usize::from(self.args[at] == flag);
                self.args.drain(at..=last);
            }
        }
        removed
    }

    /// Each code generation option with its value, which is empty if it stands alone.
    pub fn codegen_options(&self) -> impl Iterator<Item = (String, &str)> {
        (0..self.args.len()).filter_map(|at| {
            let option = match self.args[at].as_str() {
                "-O" => "opt-level=3",
                _ => self.value_at(at, "-C").or(self.value_at(at, "--codegen"))?,
            };
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            Some((name.replace('_', "-"), value))
        })
    }

    /// The last value given to the code generation option `name`.
    pub fn codegen(&self, name: &str) -> Option<&str> {
        let options = self.codegen_options().filter(|(given, _)| given == name);
        options.last().map(|(_, value)| value)
    }

    /// The value that Cargo or a build script gave to the variable `name`.
    pub fn set_by_build(&self, name: &str) -> Option<&String> {
        let is_local = self.local_variables.iter().any(|local| local == name);
        self.env.get(name).filter(|_| !is_local)
    }

    /// The same call for `root` and `edition`, with its outputs left for the caller to choose.
    pub fn replay(&self, root: &Path, edition: Edition) -> Command {
        let mut call = self.clone();
        for flag in [
            "--edition",
            "--emit",
            "--out-dir",
            "--json",
            "--error-format",
        ] {
            call.remove(flag);
        }
        call.remove_if("-C", |_, option| option.starts_with("incremental"));
        // Cargo puts the root file first among the arguments that are no flag or flag value.
        let named = call.args.iter().skip_while(|it| *it != "--crate-name");
        let own_root = named.skip(2).find(|it| !it.starts_with('-'));
        let mut command = self.command();
        command.args(call.args.iter().filter(|&it| Some(it) != own_root));
        command.arg(root).args(["--edition", edition.year()]);
        command
    }

    /// rustc without arguments, in this call's folder and environment.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.rustc);
        command.current_dir(&self.folder).envs(&self.env);
        command
    }

    /// The same, for this call's target.
    pub fn command_for_target(&self) -> Command {
        let mut command = self.command();
        command.args(self.flags("--target"));
        command
    }

    /// The `target_arch` that it builds for.
    pub fn processor(&self) -> &'static str {
        let target = self
            .values("--target")
            .find_map(get_builtin_target_by_triple);
        target.map_or(std::env::consts::ARCH, |it| it.arch.as_str())
    }

    /// The path of its outputs, without their prefix and extension.
    pub fn output_stem(&self) -> Option<PathBuf> {
        let suffix = self.codegen("extra-filename")?;
        let name = self.values("--crate-name").next()?;
        Some(Path::new(self.values("--out-dir").next()?).join(format!("{name}{suffix}")))
    }

    /// Every file that went into the crate, as rustc listed them for Cargo.
    pub fn files_read(&self) -> Result<Vec<PathBuf>> {
        let stem = self.output_stem().context("rustc's call names no output")?;
        let list = stem.with_extension("d");
        let unreadable = || format!("cannot read {}", list.display());
        let files = listed_in(&fs::read_to_string(&list).with_context(unreadable)?);
        Ok(files.iter().map(|file| self.folder.join(file)).collect())
    }
}

/// The sources in a `.d` file of Cargo's or rustc's, whose first line is `OUTPUT: SOURCE…`.
pub fn listed_in(list: &str) -> Vec<PathBuf> {
    let rule = list.lines().next().and_then(|line| line.split_once(": "));
    let sources = rule.unwrap_or_default().1.replace("\\ ", "\0");
    let sources = sources.split(' ').filter(|file| !file.is_empty());
    sources.map(|file| file.replace('\0', " ").into()).collect()
}
