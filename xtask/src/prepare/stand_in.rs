//! A problem to build in the place of one that has not arrived.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::Package;
use toml_edit::DocumentMut;

use crate::new;
use crate::resolve::{self, Subject};
use crate::workspace::{Workspace, scratch};

const NAME: &str = "xtask-rehearsal";

/// The crate that `new` would make.
pub struct Blank {
    manifest: DocumentMut,
    sources: Vec<(PathBuf, Vec<u8>)>,
}

impl Blank {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut sources = new::blank_crate(NAME, workspace)?;
        let manifest = String::from_utf8(sources.remove(0).1)?.parse()?;
        Ok(Self { manifest, sources })
    }

    /// The user's problem that has all of its dependencies, and the fewest others.
    pub fn look_alike<'w>(&self, workspace: &'w Workspace) -> Option<Subject<'w>> {
        let needs = self.manifest.get("dependencies")?.as_table_like()?;
        let problems = resolve::problems(workspace).into_iter().filter(|problem| {
            let names = problem.dependencies.iter();
            let names = names.map(|it| it.rename.as_ref().unwrap_or(&it.name));
            needs
                .iter()
                .all(|(need, _)| names.clone().any(|it| it == need))
        });
        let solutions = problems.flat_map(Subject::contestants);
        solutions.min_by_key(|it| it.package.dependencies.len())
    }

    /// Makes it a workspace of its own, with the user's profiles and versions. Other runs keep out
    /// of that while the lock lives.
    pub fn write(self, workspace: &Workspace) -> Result<(Package, File)> {
        let folder = workspace.own_folder()?.join("rehearsal");
        let turn = workspace.take_turn("rehearsal")?;
        let _ = fs::remove_dir_all(&folder);

        let top = scratch::anchored(workspace.manifest.clone(), &workspace.root);
        let top = scratch::root_for(top, [".".into()]);
        let mut manifest = scratch::anchored(self.manifest, &workspace.crate_folder(NAME));
        manifest.extend(top.iter().map(|(key, item)| (key, item.clone())));
        let manifest = ("Cargo.toml".into(), manifest.to_string().into());
        for (path, bytes) in self.sources.into_iter().chain([manifest]) {
            bundler::write_whole(&folder.join(path), bytes)?;
        }
        // A workspace that was never built has none.
        let _ = fs::copy(workspace.root.join("Cargo.lock"), folder.join("Cargo.lock"));
        Ok((workspace.buildable(&folder.join("Cargo.toml"))?, turn))
    }
}
