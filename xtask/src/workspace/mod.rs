//! The workspace being served, as Cargo describes it.

pub mod layout;
mod salvage;
pub mod scratch;
pub mod toolchain;

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use itertools::Itertools;
use toml_edit::{DocumentMut, Item};

pub use self::salvage::Broken;
use crate::misuse::Misuse;
use crate::show;

/// Keeps a build folder out of backups. Cargo writes it only if it makes the folder itself.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// A Cargo workspace, without the members that Cargo cannot read.
pub struct Workspace {
    pub root: PathBuf,
    /// The root's `Cargo.toml`.
    pub manifest: DocumentMut,
    /// Cargo's build folder, which follows `CARGO_TARGET_DIR`.
    pub target_dir: PathBuf,
    /// Sorted by name.
    pub packages: Vec<Package>,
    pub broken: Vec<Broken>,
    /// Whether Cargo takes the workspace as it is. If not, each package is built alone.
    is_whole: bool,
}

impl Workspace {
    /// The workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let here = std::env::current_dir().context("cannot find the current folder")?;
        let manifest = match manifest {
            Some(file) => {
                let advice = format!(
                    "--manifest-path takes a Cargo.toml, and {} is not a file",
                    file.display()
                );
                ensure!(file.is_file(), Misuse(advice));
                layout::normalised(&path::absolute(file)?)
            }
            None => {
                let advice = "this folder is in no Cargo workspace; make one with `xtask init`, \
                              go to one, or pass --manifest-path";
                layout::manifest_above(&here).ok_or(Misuse(advice.into()))?
            }
        };
        let workspace = match describe(&manifest, &here) {
            Ok(metadata) => Self::described(metadata),
            Err(error) => {
                bundler::ensure_supported(&here)?;
                salvage::around(&manifest, &here).ok_or(error).flatten()
            }
        };
        let mut workspace = workspace.context("cannot read the Cargo workspace")?;
        workspace.packages.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(workspace)
    }

    /// As [`Self::load`], with a warning for each member that is newly found broken.
    pub fn survey(manifest: Option<&Path>) -> Result<Self> {
        let workspace = Self::load(manifest)?;
        for broken in &workspace.broken {
            show::warn_once(show::printable(&broken.to_string()));
        }
        Ok(workspace)
    }

    /// As [`Self::survey`], for a command that builds.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        let mut workspace = Self::survey(manifest)?;
        if workspace.is_whole
            && let Err(why) = workspace.resolve_dependencies()
        {
            let why = salvage::in_a_line(&why);
            show::warn([format!("each package is built alone, as Cargo says: {why}")]);
            workspace.is_whole = false;
        }
        Ok(workspace)
    }

    fn described(metadata: Metadata) -> Result<Self> {
        Ok(Self {
            manifest: layout::manifest_in(metadata.workspace_root.as_ref())?,
            root: metadata.workspace_root.into(),
            target_dir: metadata.target_directory.into(),
            packages: metadata.packages,
            broken: Vec::new(),
            is_whole: true,
        })
    }

    /// One member's unknown dependency fails every build. Cargo is asked again only after a change.
    fn resolve_dependencies(&self) -> Result<()> {
        let Some(lightest) = self.packages.iter().min_by_key(|it| it.dependencies.len()) else {
            return Ok(());
        };
        let needs = self.packages.iter().map(|it| &it.dependencies);
        let lock = || fs::read(self.root.join("Cargo.lock")).ok();
        let state = || bundler::digest((needs.clone().collect_vec(), lock()));
        let note = self.own_folder()?.join("resolved");
        if fs::read_to_string(&note).ok() != Some(state()) {
            let mut tree = self.cargo("tree", lightest);
            bundler::answer(tree.args(["--quiet", "--depth=0", "--edges=normal"]))?;
            bundler::write_whole(&note, state())?;
        }
        Ok(())
    }

    /// The package of `manifest`, in a place where Cargo will build it.
    pub fn buildable(&self, manifest: &Path) -> Result<Package> {
        match self.packages.iter().find(|it| it.manifest_path == manifest) {
            Some(member) if self.is_whole => Ok(member.clone()),
            Some(member) => scratch::alone(self, &self.root, folder_of(member)),
            None => scratch::stranger(self, manifest),
        }
    }

    /// `cargo SUBCOMMAND` for a [`Self::buildable`] package, under this workspace's configuration.
    pub fn cargo(&self, subcommand: &str, package: &Package) -> Command {
        let mut cargo = Command::new(bundler::cargo());
        cargo.args([subcommand, "--manifest-path"]);
        cargo.arg(&package.manifest_path);
        cargo.current_dir(&self.root);
        cargo.env("CARGO_TARGET_DIR", &self.target_dir);
        cargo
    }

    /// Where xtask keeps its builds, caches and locks. It exists from here on.
    pub fn own_folder(&self) -> Result<PathBuf> {
        let folder = self.target_dir.join("xtask");
        let tag = self.target_dir.join("CACHEDIR.TAG");
        // A folder that the user chose and filled may hold more than builds.
        let is_cargos = !self.target_dir.exists() || self.target_dir == self.root.join("target");
        if is_cargos && !tag.exists() {
            bundler::write_whole(&tag, CACHE_TAG)?;
        }
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(folder)
    }

    /// Waits for the lock `name`, and holds it for as long as the result lives.
    pub fn take_turn(&self, name: &str) -> Result<File> {
        let lock = File::create(self.own_folder()?.join(format!("{name}.lock")))?;
        // Like Cargo, go on without it where the file system has no locks.
        let _ = lock.lock();
        Ok(lock)
    }

    /// Where `new` puts the package `name`.
    pub fn crate_folder(&self, name: &str) -> PathBuf {
        self.root.join("crates").join(name)
    }

    /// The folder of a package's test cases, which need not exist.
    pub fn testdata(&self, package: &str) -> PathBuf {
        self.root.join("testdata").join(package)
    }

    /// A table under the root manifest's `[workspace]`.
    pub fn shared(&self, table: &str) -> Option<&Item> {
        self.manifest.get("workspace")?.get(table)
    }

    /// A key of `[workspace.metadata.judge]`.
    pub fn setting(&self, key: &str) -> Option<&Item> {
        self.shared("metadata")?.get("judge")?.get(key)
    }
}

/// What Cargo, configured as in `folder`, says of the workspace of `manifest`.
fn describe(manifest: &Path, folder: &Path) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.manifest_path(manifest).current_dir(folder);
    let json = bundler::answer(&mut command.no_deps().cargo_command())?;
    Ok(MetadataCommand::parse(json)?)
}

/// The folder of the package's manifest.
pub fn folder_of(package: &Package) -> &Path {
    let folder = package.manifest_path.parent();
    folder.expect("it names a file").as_std_path()
}
