//! The workspace that a new problem joins, which may have no crate yet.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;
use toml_edit::{DocumentMut, Item};

use crate::workspace::Workspace;

pub struct Home {
    pub root: PathBuf,
    pub manifest: DocumentMut,
    pub packages: Vec<Package>,
}

impl Home {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn survey(manifest: Option<&Path>) -> Result<Self> {
        let (root, packages) = match Workspace::load(manifest) {
            Ok(workspace) => (
                workspace.root().into(),
                workspace.packages().cloned().collect(),
            ),
            Err(error) => (root_without_crates(manifest).ok_or(error)?, Vec::new()),
        };
        Ok(Self {
            manifest: fs::read_to_string(root.join("Cargo.toml"))?.parse()?,
            root,
            packages,
        })
    }

    pub fn crate_folder(&self, name: &str) -> PathBuf {
        self.root.join("crates").join(name)
    }

    pub fn testdata(&self, name: &str) -> PathBuf {
        self.root.join("testdata").join(name)
    }

    /// A table under the root manifest's `[workspace]`.
    pub fn shared(&self, table: &str) -> Option<&Item> {
        self.manifest.get("workspace")?.get(table)
    }

    /// An older copy, or a stranger's crate of the same name, lacks modules that the templates use.
    pub fn has_grid_core(&self) -> bool {
        let is_ours = |package: &Package| {
            let sources = package.manifest_path.with_file_name("src");
            let has = |module| sources.join(module).is_file();
            package.name == "grid-core" && has("shell.rs") && has("output.rs")
        };
        let is_offered = |all: &Item| all.get("grid-core").is_some();
        self.shared("dependencies").is_some_and(is_offered) && self.packages.iter().any(is_ours)
    }
}

/// Waits until no other run is adding a problem to the workspace, and keeps the others waiting
/// for as long as the result lives. Where folders cannot be locked, nobody waits.
pub fn take_turn(manifest: Option<&Path>) -> Option<File> {
    let root = File::open(nearest_root(manifest)?).ok()?;
    root.lock().ok().map(|()| root)
}

/// Cargo cannot read a workspace while its pattern `crates/*` matches nothing.
fn root_without_crates(manifest: Option<&Path>) -> Option<PathBuf> {
    let root = nearest_root(manifest).filter(|root| is_workspace(root))?;
    let entries = root.join("crates").read_dir().into_iter().flatten();
    (!entries.flatten().any(|entry| entry.path().is_dir())).then_some(root)
}

/// The nearest folder with a workspace, or else with a package, found without Cargo.
fn nearest_root(manifest: Option<&Path>) -> Option<PathBuf> {
    let start = match manifest {
        Some(manifest) if !manifest.is_file() => return None,
        Some(manifest) => path::absolute(manifest).ok()?,
        None => env::current_dir().ok()?,
    };
    let package = start.ancestors().find(|it| it.join("Cargo.toml").is_file());
    let workspace = start.ancestors().find(|it| is_workspace(it));
    workspace.or(package).map(Into::into)
}

fn is_workspace(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    text.parse::<DocumentMut>()
        .is_ok_and(|it| it.contains_key("workspace"))
}
