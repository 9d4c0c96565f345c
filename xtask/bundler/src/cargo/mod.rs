//! What Cargo really builds for one binary.

pub mod build;
pub mod cache;
mod check;
pub mod command;
pub mod diagnostics;
pub mod fresh;
pub mod lints;
pub mod pinned;
mod profile;
mod script;
mod wrapper;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use itertools::Itertools;

use self::cache::Turn;
pub use self::wrapper::act_as_rustc_wrapper;
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::progress::Report;
use crate::model::request::{Target, TargetKind};
use crate::model::tokens::{cfg_option, list};

/// Has Cargo check `target`, which also reports the user's compile errors in their place.
pub fn resolve(target: &Target, report: Report) -> Result<CrateGraph> {
    // Only an old Cargo has a blank in an id, and it would not take that id back.
    if target.package.repr.contains(' ') {
        command::ensure_supported(&target.workspace)?;
    }
    let turn = Turn::take(&target.cache)?;
    let artifacts = check::artifacts(target, report)?;
    let is_of_kind = match target.kind {
        TargetKind::Binary => cargo_metadata::Target::is_bin,
        TargetKind::Example => cargo_metadata::Target::is_example,
    };
    let is_binary = |a: &&Artifact| a.package_id == target.package && is_of_kind(&a.target);
    let binary = artifacts.iter().find(is_binary);
    let file = binary.and_then(|binary| binary.filenames.first());
    let mut builder = Builder {
        target,
        turn,
        artifacts: &artifacts,
        ids: HashMap::new(),
        crates: Vec::new(),
    };
    builder.add(file.context("Cargo reported no binary")?.as_std_path())?;
    command::ensure_recent(&builder.crates[0].compiler_version()?)?;
    profile::warn(&builder.crates, report);
    Ok(CrateGraph(builder.crates))
}

struct Builder<'a> {
    target: &'a Target,
    turn: Turn,
    artifacts: &'a [Artifact],
    ids: HashMap<PathBuf, CrateId>,
    crates: Vec<Crate>,
}

impl Builder<'_> {
    fn add(&mut self, file: &Path) -> Result<CrateId> {
        if let Some(&id) = self.ids.get(file) {
            return Ok(id);
        }
        let unknown = || format!("Cargo did not say how it built {}", file.display());
        let is_maker = |a: &&Artifact| a.filenames.iter().any(|name| name == file);
        let artifact = self.artifacts.iter().find(is_maker).with_context(unknown)?;
        let invocation = wrapper::call_behind(file).with_context(unknown)?;
        let externs = invocation
            .values("--extern")
            .map(String::from)
            .collect_vec();

        let id = CrateId(self.crates.len());
        self.ids.insert(file.into(), id);
        self.crates.push(Crate {
            name: artifact.target.name.replace('-', "_"),
            owner: self.owner(artifact),
            edition: artifact.target.edition.as_str().parse()?,
            root_file: artifact.target.src_path.clone().into(),
            is_proc_macro: artifact.target.is_proc_macro(),
            is_published: artifact.package_id.repr.contains("/crates.io-index"),
            is_supplied: false,
            externs: BTreeMap::new(),
            cfgs: invocation
                .values("--cfg")
                .filter_map(|cfg| cfg_option(&list(cfg.parse().ok()?)))
                .collect(),
            invocation,
            artifact: file.into(),
            cache: self.turn.cache_of(file)?,
        });
        // What a procedural macro depends on runs in the compiler, not in the program.
        if !artifact.target.is_proc_macro() {
            for (name, file) in externs.iter().filter_map(|it| it.split_once('=')) {
                let dependency = self.add(file.as_ref())?;
                self.crates[id.0].externs.insert(name.into(), dependency);
            }
        }
        Ok(id)
    }

    fn owner(&self, artifact: &Artifact) -> Owner {
        // An example only shows how to use its package's library.
        let is_own = self.target.kind == TargetKind::Binary || self.crates.is_empty();
        if artifact.package_id == self.target.package && is_own {
            Owner::Solution
        } else if fresh::is_local(&artifact.package_id) {
            Owner::Library
        } else {
            Owner::ThirdParty
        }
    }
}
