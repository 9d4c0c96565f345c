//! A scratch Cargo project that depends on a judge's crates, in the judge's versions.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Artifact;
use itertools::Itertools;

use super::build::Build;
use super::cache::{cached, digest, write_whole};
use super::{command, wrapper};
use crate::model::progress::Report;
use crate::model::request::{JudgeCrate, Target};

const PACKAGE: &str = "the_judge";

pub struct Project {
    /// Its Cargo configuration says where crates come from.
    workspace: PathBuf,
    home: PathBuf,
    manifest: String,
}

impl Project {
    /// The project of `crates`, each with features on top of those that the judge asks for.
    pub fn new<'c>(
        target: &Target,
        crates: impl IntoIterator<Item = (&'c JudgeCrate, Vec<&'c str>)>,
    ) -> Self {
        let dependencies = crates.into_iter().map(|(krate, more)| {
            let features = itertools::chain(krate.features.iter().copied(), more);
            let features = features.sorted().dedup().collect_vec();
            let JudgeCrate { name, version, .. } = krate;
            format!("{name} = {{ version = \"={version}\", features = {features:?} }}\n")
        });
        Self {
            workspace: target.workspace.clone(),
            home: target.cache.join("judges"),
            manifest: format!(
                "[package]\nname = \"{PACKAGE}\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
                 [lib]\npath = \"lib.rs\"\n[workspace]\n[dependencies]\n{}",
                dependencies.sorted().format("")
            ),
        }
    }

    /// The features that each of its crates ends up with, by package name.
    pub fn features(&self) -> Result<HashMap<String, Vec<String>>> {
        let tree = self.resolve(&command::program(), None)?;
        let row = |line: &str| {
            let (package, features) = line.rsplit_once('|')?;
            let features = features.split([',', ' ']).map(Into::into).collect();
            Some((package.split(' ').next()?.into(), features))
        };
        Ok(tree.lines().filter_map(row).collect())
    }

    /// Builds its crates with `rustc`, and returns the arguments that offer them to a program.
    pub fn build(&self, rustc: &Path, report: Report) -> Result<Vec<String>> {
        let beside = rustc.with_file_name(format!("cargo{}", std::env::consts::EXE_SUFFIX));
        let cargo = match beside.is_absolute() && beside.is_file() {
            true => beside,
            false => command::program(),
        };
        self.resolve(&cargo, Some(rustc))?;
        let mut build = self.cargo(&cargo, Some(rustc), "build")?;
        build.arg("--message-format=json-render-diagnostics");
        // The judge has none of the user's flags.
        build.arg("--release").env("CARGO_ENCODED_RUSTFLAGS", "");
        build.env("CARGO_PROFILE_RELEASE_LTO", "false");
        build.env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
        wrapper::record_with(&mut build, &self.workspace, report)?;
        let built = Build::of(&mut build, report)?;
        ensure!(
            built.failure.is_none(),
            "the judge's versions of its crates do not build"
        );

        let is_own = |it: &&Artifact| it.target.name == PACKAGE;
        let own = built.artifacts.iter().filter(is_own);
        let mut files = own.flat_map(|artifact| &artifact.filenames);
        let call = files.find_map(|file| wrapper::call_behind(file.as_ref()));
        let call = call.context("Cargo did not say how it built the judge's crates")?;
        // A library makes do with its dependencies' metadata, and a program needs their code too.
        // Under `-Zno-embed-metadata` neither file can stand in for the other.
        let code = call
            .values("--extern")
            .filter_map(|it| it.strip_suffix(".rmeta"));
        let code = code.map(|stem| format!("--extern={stem}.rlib"));
        let flags = ["--extern", "-L", "--target"].map(|flag| call.flags(flag));
        let flags = flags.into_iter().flatten().map(String::from);
        Ok(flags.chain(code).collect())
    }

    /// One line `PACKAGE VERSION|FEATURES` for each crate. Only the first call needs the network.
    fn resolve(&self, cargo: &Path, rustc: Option<&Path>) -> Result<String> {
        cached(&self.folder(cargo, rustc).join("tree"), || {
            let mut tree = self.cargo(cargo, rustc, "tree")?;
            tree.args(["--quiet", "--edges=normal", "--depth=1", "--prefix=none"]);
            command::answer(tree.arg("--format={p}|{f}"))
        })
    }

    /// Each toolchain needs a lock file of its own.
    fn folder(&self, cargo: &Path, rustc: Option<&Path>) -> PathBuf {
        self.home.join(digest((&self.manifest, cargo, rustc)))
    }

    fn cargo(&self, cargo: &Path, rustc: Option<&Path>, subcommand: &str) -> Result<Command> {
        let folder = self.folder(cargo, rustc);
        let manifest = folder.join("Cargo.toml");
        if !manifest.exists() {
            fs::create_dir_all(&folder)?;
            write_whole(&folder.join("lib.rs"), "")?;
            write_whole(&manifest, &self.manifest)?;
        }
        let mut command = command::building_in(cargo, &self.workspace, &self.home.join("target"));
        command.args([subcommand, "--manifest-path"]).arg(manifest);
        command.envs(rustc.map(|rustc| ("RUSTC", rustc)));
        // What the judge's list leaves open must still suit its compiler.
        command.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        Ok(command)
    }
}
