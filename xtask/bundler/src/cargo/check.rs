//! Running `cargo check` on the one binary, in a build folder that only the bundler uses.

use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::Artifact;

use super::{command, fresh, wrapper};
use crate::model::invocation::Invocation;
use crate::model::progress::Report;
use crate::model::refusal::Error;
use crate::model::request::{Target, TargetKind};

/// What Cargo built for `target`, each with a record of its rustc call beside it.
pub fn artifacts(target: &Target, report: Report) -> Result<Vec<Artifact>> {
    let kind = match target.kind {
        TargetKind::Binary => "--bin",
        TargetKind::Example => "--example",
    };
    let cargo = |subcommand| {
        let folder = target.cache.join("check");
        let mut cargo = command::building_in(&command::program(), &target.workspace, &folder);
        cargo.args([subcommand, "--release", "--manifest-path"]);
        cargo.arg(&target.manifest);
        cargo
    };
    let mut check = cargo("check");
    check
        .args(["--package", &target.package.repr, kind, &target.name])
        .args(["--features", &target.features.join(",")])
        .arg("--message-format=json-render-diagnostics");
    wrapper::record_with(&mut check, &target.workspace, report)?;
    let build = fresh::build(&mut check, || cargo("clean"), is_from_elsewhere, report)?;
    ensure!(build.failure.is_none(), Error::Broken);
    Ok(build.artifacts)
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
