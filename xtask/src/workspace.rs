//! The workspace being served, as Cargo describes it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use itertools::Itertools;

use crate::metadata::Metadata;
use crate::misuse::Misuse;
use crate::{compete, show};

/// A Cargo workspace and its member packages.
pub struct Workspace {
    metadata: cargo_metadata::Metadata,
}

impl Workspace {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(manifest) = manifest {
            let missing = format!(
                "--manifest-path takes a Cargo.toml, and {} is not a file",
                manifest.display()
            );
            ensure!(manifest.is_file(), Misuse(missing));
            command.manifest_path(manifest);
        } else {
            let here = std::env::current_dir().context("cannot find the current folder")?;
            let is_inside = here.ancestors().any(|it| it.join("Cargo.toml").is_file());
            let advice = "this folder is in no Cargo workspace; make one with `xtask init`, \
                          go to one, or pass --manifest-path";
            ensure!(is_inside, Misuse(advice.into()));
        }
        let metadata = command.no_deps().exec();
        if metadata.is_err() {
            let folder = manifest.and_then(Path::parent).filter(|it| it.is_dir());
            bundler::ensure_supported(folder.unwrap_or(".".as_ref()))?;
        }
        let metadata = metadata.context("cannot read the Cargo workspace")?;
        Ok(Self { metadata })
    }

    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Cargo's build folder, which follows `CARGO_TARGET_DIR`.
    pub fn target_dir(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// Where xtask keeps its builds, caches and locks.
    pub fn own_folder(&self) -> PathBuf {
        self.target_dir().join("xtask")
    }

    /// This workspace, with its builds among those of `other`.
    pub fn building_with(mut self, other: &Self) -> Self {
        self.metadata.target_directory = other.metadata.target_directory.clone();
        self
    }

    /// The folder of a package's test cases, which need not exist.
    pub fn testdata(&self, package: &Package) -> PathBuf {
        self.root().join("testdata").join(package.name.as_str())
    }

    /// `cargo SUBCOMMAND`, aimed at this workspace.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.arg(subcommand).current_dir(self.root());
        command.env("CARGO_TARGET_DIR", self.target_dir());
        command
    }

    /// The package with this name or judge id, in any case unless one is spelt just so.
    pub fn find(&self, name: &str) -> Result<&Package, Misuse> {
        match self.called(name)[..] {
            [package] => Ok(package),
            [] => {
                let names = self.packages().map(|package| package.name.to_string());
                let known = names.chain(self.packages().filter_map(Metadata::id));
                Err(Misuse::unknown("problem", name, known))
            }
            ref several => {
                let names = several.iter().map(|package| &package.name).join(", ");
                Err(Misuse(format!(
                    "the id `{name}` fits {names}; name one of them"
                )))
            }
        }
    }

    /// The packages that `name` fits best, as their name or their judge id.
    pub fn called(&self, name: &str) -> Vec<&Package> {
        if let Some(package) = self.packages().find(|package| package.name == name) {
            return vec![package];
        }
        let has_id = |package: &&Package| Metadata::id(package).as_deref() == Some(name);
        let found = self.packages().filter(has_id).collect_vec();
        if !found.is_empty() {
            return found;
        }
        let is_alike = |other: &str| other.to_lowercase() == name.to_lowercase();
        let fits =
            |it: &&Package| is_alike(&it.name) || Metadata::id(it).is_some_and(|id| is_alike(&id));
        self.packages().filter(fits).collect()
    }

    /// The problem whose folder, or folder of cases, the user is in.
    pub fn current(&self) -> Option<&Package> {
        let here = std::env::current_dir().ok()?.canonicalize().ok()?;
        let depth = |folder: &Path| {
            let folder = folder.canonicalize().ok()?;
            here.starts_with(&folder).then(|| folder.iter().count())
        };
        // The root stands for all problems, even if it is a package too.
        let is_alone = self.metadata.packages.len() == 1;
        let around = self.packages().filter_map(|package| {
            let own = Some(folder_of(package)).filter(|&it| is_alone || it != self.root());
            let depth = own.and_then(depth).max(depth(&self.testdata(package)))?;
            Some((depth, package))
        });
        let (_, innermost) = around.max_by_key(|&(depth, _)| depth)?;
        let mut problems = self.problems().ok()?.into_iter();
        problems.find(|it| it.id == innermost.id)
    }

    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        let packages = self.metadata.packages.iter();
        packages.sorted_by_key(|package| &package.name)
    }

    /// The packages with judge metadata; in a workspace without any, those with a binary.
    pub fn problems(&self) -> Result<Vec<&Package>> {
        let is_program = |package: &Package| {
            package.name != env!("CARGO_PKG_NAME") && package.targets.iter().any(|t| t.is_bin())
        };
        let is_any_marked = self.packages().any(Metadata::is_in);
        let is_problem = |it: &&Package| {
            Metadata::is_in(it) || compete::is_in(it) || !is_any_marked && is_program(it)
        };
        let problems = self.packages().filter(is_problem).collect_vec();
        ensure!(
            !problems.is_empty(),
            "no package of this workspace has a binary; `{} new NAME` makes one",
            show::xtask()
        );
        Ok(problems)
    }
}

/// The folder of the package's manifest.
pub fn folder_of(package: &Package) -> &Path {
    let folder = package.manifest_path.parent();
    folder.expect("it names a file").as_std_path()
}
