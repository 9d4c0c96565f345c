//! How Cargo called rustc for one crate: the ground truth for features, cfgs and dependencies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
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
}

impl Invocation {
    /// The values of a flag written as `FLAG VALUE`, `--FLAG=VALUE` or `-FVALUE`.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        (0..self.args.len()).filter_map(move |at| self.value_at(at, flag))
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

    /// The same, for this call's target.
    pub fn command_for_target(&self) -> Command {
        let mut command = self.command();
        command.args(self.values("--target").flat_map(|it| ["--target", it]));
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
        let rules =
            fs::read_to_string(&list).with_context(|| format!("cannot read {}", list.display()))?;
        // Each file has a rule of its own there, without prerequisites.
        let files = rules
            .lines()
            .filter(|line| !line.starts_with("# "))
            .filter_map(|line| line.strip_suffix(':'));
        Ok(files
            .map(|file| self.folder.join(file.replace("\\ ", " ")))
            .collect())
    }
}
