//! Stage 1: the crates of one binary, exactly as Cargo builds them.

mod check;
mod invocation;

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Index;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Package, Target};

pub use self::invocation::{Invocation, act_as_rustc_wrapper};
use crate::bundle::edition::Edition;
use crate::bundle::sources::Place;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CrateId(pub usize);

/// The binary being bundled.
pub const BINARY: CrateId = CrateId(0);

/// Whose code a crate is, which decides how much of its text a bundle keeps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The package being bundled.
    Solution,
    /// Another package of the user's.
    Library,
    ThirdParty,
}

pub struct Crate {
    pub name: String,
    pub owner: Owner,
    pub edition: Edition,
    pub root_file: PathBuf,
    pub is_proc_macro: bool,
    /// Dependencies, by the name that this crate knows them under.
    pub externs: BTreeMap<String, CrateId>,
    pub invocation: Invocation,
    artifact: PathBuf,
}

pub struct CrateGraph {
    crates: Vec<Crate>,
}

impl CrateGraph {
    /// Has Cargo check `target`, which also reports the user's compile errors in their place.
    pub fn resolve(workspace: &Workspace, package: &Package, target: &Target) -> Result<Self> {
        let artifacts = check::artifacts(workspace, package, target)?;
        let binary = artifacts
            .iter()
            .find(|a| a.package_id == package.id && a.target.kind == target.kind);
        let file = binary.and_then(|binary| binary.filenames.first());
        let mut builder = Builder {
            package,
            artifacts: &artifacts,
            ids: HashMap::new(),
            crates: Vec::new(),
        };
        builder.add(file.context("Cargo reported no binary")?.as_std_path())?;
        let crates = builder.crates;
        Ok(Self { crates })
    }

    pub fn ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len()).map(CrateId)
    }

    /// Whether code of `user` can come across items of `used`.
    pub fn reaches(&self, user: CrateId, used: CrateId) -> bool {
        let mut dependencies = self[user].externs.values();
        user == used || dependencies.any(|&dependency| self.reaches(dependency, used))
    }
}

impl Index<CrateId> for CrateGraph {
    type Output = Crate;

    fn index(&self, id: CrateId) -> &Crate {
        &self.crates[id.0]
    }
}

impl Crate {
    /// A field of the package's manifest, such as `VERSION`; empty if it is not set.
    pub fn package_field(&self, field: &str) -> &str {
        let value = self.invocation.env.get(&format!("CARGO_PKG_{field}"));
        value.map_or("", String::as_str)
    }

    /// Whether it only declares the C functions of operating systems, of which there are too many
    /// to read for every target that a judge may be.
    pub fn is_system_bindings(&self) -> bool {
        self.owner == Owner::ThirdParty
            && ["libc", "winapi", "windows_sys"].contains(&self.name.as_str())
    }

    /// The place to blame when no better one is known.
    pub fn start(&self) -> Place {
        Place {
            file: self.root_file.clone(),
            line: 1,
        }
    }

    pub fn package_folder(&self) -> &Path {
        let folder = self.invocation.env.get("CARGO_MANIFEST_DIR");
        folder.map_or(&self.invocation.folder, Path::new)
    }

    /// A folder for results derived from this crate, emptied whenever Cargo rebuilds it.
    pub fn cache(&self) -> Result<PathBuf> {
        let built = self.artifact.metadata()?.modified()?;
        let home = self.artifact.with_extension("cache");
        let cache = home.join(digest((built, env!("CARGO_PKG_VERSION"))));
        std::fs::create_dir_all(&cache)?;
        for outdated in home
            .read_dir()?
            .flatten()
            .filter(|entry| entry.path() != cache)
        {
            // Another run may be removing it too.
            let _ = std::fs::remove_dir_all(outdated.path());
        }
        Ok(cache)
    }
}

/// A short name for `value` in a cache.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

struct Builder<'a> {
    package: &'a Package,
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
        let invocation = Invocation::of(file).with_context(unknown)?;
        let externs = invocation
            .values("--extern")
            .filter_map(|e| e.split_once('='));
        let externs: Vec<(String, PathBuf)> = externs.map(|(n, f)| (n.into(), f.into())).collect();

        let id = CrateId(self.crates.len());
        self.ids.insert(file.into(), id);
        self.crates.push(Crate {
            name: artifact.target.name.replace('-', "_"),
            owner: self.owner(artifact),
            edition: artifact.target.edition.as_str().parse()?,
            root_file: artifact.target.src_path.clone().into(),
            is_proc_macro: artifact.target.is_proc_macro(),
            externs: BTreeMap::new(),
            invocation,
            artifact: file.into(),
        });
        // What a procedural macro depends on runs in the compiler, not in the program.
        if !artifact.target.is_proc_macro() {
            for (name, file) in externs {
                let dependency = self.add(&file)?;
                self.crates[id.0].externs.insert(name, dependency);
            }
        }
        Ok(id)
    }

    fn owner(&self, artifact: &Artifact) -> Owner {
        if artifact.package_id == self.package.id {
            Owner::Solution
        } else if artifact.package_id.repr.starts_with("path+") {
            Owner::Library
        } else {
            Owner::ThirdParty
        }
    }
}
