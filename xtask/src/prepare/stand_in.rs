//! A problem to build in the place of one that has not arrived.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, TableLike, table, value};

use crate::new::{self, Home};
use crate::subject::Subject;
use crate::workspace::Workspace;

pub const NAME: &str = "xtask-rehearsal";

/// The crate that `new` would make.
pub struct Blank {
    home: Home,
    manifest: DocumentMut,
    sources: Vec<(PathBuf, Vec<u8>)>,
}

impl Blank {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let home = Home::survey(Some(&workspace.root().join("Cargo.toml")))?;
        let mut sources = new::blank_crate(NAME, &home)?;
        let (_, manifest) = sources.remove(0);
        Ok(Self {
            home,
            manifest: String::from_utf8(manifest)?.parse()?,
            sources,
        })
    }

    /// The user's problem that has all of its dependencies, and the fewest others.
    pub fn look_alike<'w>(&self, workspace: &'w Workspace) -> Option<Subject<'w>> {
        let needs = self.manifest.get("dependencies")?.as_table_like()?;
        let problems = workspace.problems().ok()?.into_iter().filter(|problem| {
            let names = problem.dependencies.iter();
            let names = names.map(|it| it.rename.as_ref().unwrap_or(&it.name));
            needs
                .iter()
                .all(|(need, _)| names.clone().any(|it| it == need))
        });
        let solutions = problems.flat_map(Subject::solutions);
        solutions.min_by_key(|it| it.package.dependencies.len())
    }

    /// Makes it the one member of a scratch workspace, which has the user's profiles and versions
    /// and builds in the same folder. Other runs keep out of it while the lock lives.
    pub fn write_beside(mut self, workspace: &Workspace) -> Result<(Workspace, File)> {
        let root = workspace.own_folder().join("rehearsal");
        fs::create_dir_all(&root)?;
        let turn = File::create(root.with_extension("lock"))?;
        let _ = turn.lock();
        let _ = fs::remove_dir_all(&root);

        let mut top = self.home.manifest.clone();
        top.retain(|key, _| ["workspace", "profile", "patch"].contains(&key));
        let shared = top["workspace"].or_insert(table());
        shared["members"] = value(Array::from_iter([NAME]));
        shared["default-members"] = shared["members"].clone();
        anchor_paths(top.as_table_mut(), &self.home.root);
        anchor_paths(self.manifest.as_table_mut(), &self.home.crate_folder(NAME));

        let manifest = ("Cargo.toml".into(), self.manifest.to_string().into());
        for (path, bytes) in self.sources.into_iter().chain([manifest]) {
            let file = root.join(NAME).join(path);
            fs::create_dir_all(file.parent().context("a file has a folder")?)?;
            fs::write(file, bytes)?;
        }
        fs::write(root.join("Cargo.toml"), top.to_string())?;
        // A workspace that was never built has none.
        let _ = fs::copy(self.home.root.join("Cargo.lock"), root.join("Cargo.lock"));
        let scratch = Workspace::load(Some(&root.join("Cargo.toml")))?;
        Ok((scratch.building_with(workspace), turn))
    }
}

/// Makes the `path` of each dependency in `table` absolute, given that it starts at `folder`.
fn anchor_paths(table: &mut dyn TableLike, folder: &Path) {
    for (key, item) in table.iter_mut() {
        if let Some(path) = item.as_str().filter(|_| key == "path") {
            let library = new::shortened(&folder.join(path));
            if Path::new(&library).is_dir() {
                *item = value(library);
            }
        } else if let Some(inner) = Item::as_table_like_mut(item) {
            anchor_paths(inner, folder);
        }
    }
}
