//! The workspace that a new problem joins, which may have no crate yet.

use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Package;
use toml_edit::{DocumentMut, Item, value};

use super::template::shortened;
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

    /// How a new crate depends on our grid-core, if the workspace has it from anywhere.
    pub fn grid_core(&self) -> Option<String> {
        let mut members = self.packages.iter();
        let member = members.find(|package| package.name == "grid-core");
        let member = member.and_then(|it| it.manifest_path.parent());
        let Some(declared) = self
            .shared("dependencies")
            .and_then(|it| it.get("grid-core"))
        else {
            let folder = member.filter(|it| is_grid_core(it.as_ref()))?;
            let from_crate =
                Path::new("../..").join(folder.strip_prefix(&self.root).unwrap_or(folder));
            return Some(format!(
                "grid-core.path = {}",
                value(shortened(&from_crate))
            ));
        };
        let is_ours = match declared.get("path").and_then(Item::as_str) {
            Some(path) => is_grid_core(&self.root.join(path)),
            // A repository cannot be looked into before Cargo has fetched it.
            None if declared.get("git").is_some() => true,
            None => member.is_some_and(|it| is_grid_core(it.as_ref())),
        };
        is_ours.then(|| "grid-core.workspace = true".into())
    }
}

/// An older copy, or a stranger's crate of the same name, lacks modules that the templates use.
pub fn is_grid_core(folder: &Path) -> bool {
    let lib = fs::read_to_string(folder.join("src/lib.rs")).unwrap_or_default();
    lib.contains("mod shell;") && lib.contains("mod output;")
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
