//! The crates of one binary, exactly as Cargo builds them.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::edition::Edition;
use super::invocation::Invocation;
use super::refusal::Refusal;
use super::sources::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CrateId(pub usize);

/// The binary being bundled.
pub const BINARY: CrateId = CrateId(0);

/// Whose code a crate is, which decides how much of its text a bundle keeps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The program being bundled, and a binary's own library.
    Solution,
    /// Any other library of the user's.
    Library,
    ThirdParty,
}

pub struct Crate {
    pub name: String,
    pub owner: Owner,
    pub edition: Edition,
    pub root_file: PathBuf,
    pub is_proc_macro: bool,
    /// Whether it comes from crates.io.
    pub is_published: bool,
    /// Whether the judge has it, so that a bundle names it and holds none of its code.
    pub is_supplied: bool,
    /// Dependencies, by the name that this crate knows them under.
    pub externs: BTreeMap<String, CrateId>,
    pub invocation: Invocation,
    /// The options set for it, such as `std` or `feature=std`.
    pub cfgs: HashSet<String>,
    /// The file that Cargo's check of it left.
    pub artifact: PathBuf,
    pub cache: Cache,
}

/// Where results that derive from one build of a crate are kept between runs.
#[derive(Default)]
pub struct Cache {
    pub folder: PathBuf,
    /// A shared lock, which keeps other runs from removing the folder.
    pub _lease: Option<Arc<File>>,
}

/// The binary comes first.
pub struct CrateGraph(pub Vec<Crate>);

impl CrateGraph {
    pub fn ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.0.len()).map(CrateId)
    }

    /// The binary and the crates that a bundle may have to hold for it.
    pub fn inlined(&self) -> Vec<CrateId> {
        self.below(BINARY, |id| !self[id].is_supplied)
    }

    /// The judge's crates that a bundle may name, each by its [`Crate::name`].
    pub fn supplied(&self) -> Vec<CrateId> {
        let inlined = self.inlined().into_iter();
        let named = inlined.flat_map(|id| self[id].externs.values().copied());
        named.filter(|&id| self[id].is_supplied).unique().collect()
    }

    /// `start`, and every crate that it depends on.
    pub fn all_below(&self, start: CrateId) -> Vec<CrateId> {
        self.below(start, |_| true)
    }

    /// `start`, and the crates that it reaches through those that `admits` lets in.
    pub fn below(&self, start: CrateId, admits: impl Fn(CrateId) -> bool) -> Vec<CrateId> {
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&user) = found.get(next) {
            for &id in self[user].externs.values() {
                if admits(id) && !found.contains(&id) {
                    found.push(id);
                }
            }
            next += 1;
        }
        found
    }

    /// Whether code of `user` can come across items of `used`.
    pub fn reaches(&self, user: CrateId, used: CrateId) -> bool {
        let mut dependencies = self[user].externs.values();
        user == used || dependencies.any(|&dependency| self.reaches(dependency, used))
    }
}

index_by!(CrateId => CrateGraph, 0: Crate);

impl Crate {
    /// Its package and version, such as `rand 0.9.2`.
    pub fn release(&self) -> String {
        let [name, version] = ["NAME", "VERSION"].map(|it| self.package_field(it));
        format!("{name} {version}")
    }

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
        Place::new(&self.root_file, 1)
    }

    /// The refusal of its code at `place`.
    pub fn refuse(&self, place: Option<Place>, problem: String, advice: &str) -> Refusal {
        Refusal {
            krate: self.name.clone(),
            place: place.unwrap_or_else(|| self.start()),
            problem,
            advice: advice.into(),
        }
    }

    pub fn package_folder(&self) -> &Path {
        let folder = self.invocation.env.get("CARGO_MANIFEST_DIR");
        folder.map_or(&self.invocation.folder, Path::new)
    }
}
