//! Running `cargo check` on the one binary, in a build folder that only the bundler uses.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};
use itertools::Itertools;

use super::{command, fresh, wrapper};
use crate::model::invocation::Invocation;
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{Target, TargetKind};

/// What Cargo built for `target`, each with a record of its rustc call beside it.
pub fn artifacts(target: &Target, report: Report) -> Result<Vec<Artifact>> {
    let mut removed = HashSet::new();
    // Even a failure may come from a stale library, and hide the next one.
    loop {
        let build = check(target, report)?;
        let mut stale = fresh::outdated(&build.artifacts, &target.workspace)?;
        stale.extend(build.artifacts.iter().filter(|it| is_from_elsewhere(it)));
        // Cargo would only link a build script again from the copy beside it.
        let outputs = |it: &Artifact| match it.target.is_custom_build() {
            true => Vec::from_iter(it.filenames[0].parent().map(ToOwned::to_owned)),
            false => it.filenames.clone(),
        };
        let files = stale.into_iter().flat_map(outputs);
        let files = files.filter(|it| removed.insert(it.clone())).collect_vec();
        if files.is_empty() {
            ensure!(build.has_succeeded, Error::Broken);
            return Ok(build.artifacts);
        }
        for file in files {
            let removal = match file.is_dir() {
                true => fs::remove_dir_all(&file),
                false => fs::remove_file(&file),
            };
            removal.with_context(|| format!("cannot remove the stale {file}"))?;
        }
    }
}

/// Cargo takes a moved workspace, or a look-alike sharing the target folder, as already built.
fn is_from_elsewhere(artifact: &Artifact) -> bool {
    let Some(file) = artifact.filenames.first().map(|it| it.as_std_path()) else {
        return false;
    };
    let folder = artifact.manifest_path.as_std_path().parent();
    let is_from_here = |call: Invocation| {
        call.env.get("CARGO_MANIFEST_DIR").map(Path::new) == folder
            && call.values("--out-dir").next().map(Path::new) == file.parent()
    };
    !artifact.target.is_custom_build() && !wrapper::call_behind(file).is_some_and(is_from_here)
}

fn check(target: &Target, report: Report) -> Result<Build> {
    let kind = match target.kind {
        TargetKind::Binary => "--bin",
        TargetKind::Example => "--example",
    };
    let folder = target.cache.join("check");
    let package = command::package_spec(&target.package);
    let mut cargo = command::building_in(&command::program(), &target.workspace, &folder);
    cargo
        .args(["check", "--release"])
        .args(["--package", &package, kind, &target.name])
        .args(["--features", &target.features.join(",")]);
    wrapper::record_with(&mut cargo, &target.workspace, report)?;
    built_by(&mut cargo, report)
}

/// What a run of Cargo built or reused, as far as it came.
pub struct Build {
    pub artifacts: Vec<Artifact>,
    pub has_succeeded: bool,
}

/// Runs `cargo`. What it has to say goes to `report`.
pub fn built_by(cargo: &mut Command, report: Report) -> Result<Build> {
    cargo
        .arg("--message-format=json-render-diagnostics")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut cargo = cargo.spawn().context("cannot run cargo")?;
    let messages = BufReader::new(cargo.stdout.take().expect("piped"));
    let progress = BufReader::new(cargo.stderr.take().expect("piped"));

    let artifacts = thread::scope(|scope| {
        scope.spawn(|| {
            let lines = progress.lines().map_while(Result::ok);
            let news = lines.filter(|line| !is_routine(line.trim()));
            news.for_each(|line| report(Progress::Cargo(line)));
        });
        let artifacts = Message::parse_stream(messages).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
        artifacts.collect()
    });
    Ok(Build {
        artifacts,
        has_succeeded: cargo.wait()?.success(),
    })
}

/// Whether Cargo says `line` after every edit. Only other people's crates name no folder.
fn is_routine(line: &str) -> bool {
    let is_step = line.starts_with("Checking ") || line.starts_with("Compiling ");
    line.starts_with("Finished ") || (is_step && line.ends_with(')'))
}
