//! The healthy members of a workspace that Cargo refuses as a whole.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Error, Result, ensure};
use cargo_metadata::{Metadata, Package};
use glob::Pattern;
use itertools::Itertools;
use toml_edit::DocumentMut;

use super::{Workspace, describe, folder_of, layout, scratch};
use crate::show;

/// Cargo reads no workspace without a member, so this one is always there.
const STUB: &str = "[package]\nname = 'xtask-stub'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'";

/// A member that is left out.
pub struct Broken {
    pub folder: PathBuf,
    pub why: String,
}

impl Broken {
    /// Whether it may be a problem, as opposed to a stray folder.
    pub fn has_manifest(&self) -> bool {
        self.folder.join("Cargo.toml").exists()
    }
}

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is left out: {}", show::path(&self.folder), self.why)
    }
}

/// The workspace that has `manifest` at its root or within a member, if there is one.
pub fn around(manifest: &Path, here: &Path) -> Option<Result<Workspace>> {
    let (root, top) = layout::roots_above(manifest).next()?;
    let patterns = layout::listed(&top, "members");
    let patterns = patterns.map(|it| Path::new(&Pattern::escape(&root.to_string_lossy())).join(it));
    let found = patterns
        .flat_map(|it| glob::glob(&it.to_string_lossy()))
        .flatten()
        .flatten();
    let is_member =
        |it: &PathBuf| it.is_dir() && layout::covers(&top, it.strip_prefix(root).unwrap_or(it));
    let own = top.contains_key("package").then(|| root.into());
    let folders = found
        .filter(is_member)
        .map(|it| layout::normalised(&it))
        .chain(own);
    let folders = folders.unique().collect_vec();
    let is_inside =
        manifest.parent() == Some(root) || folders.iter().any(|it| manifest.starts_with(it));
    is_inside.then(|| sift(root, top, &folders, here))
}

fn sift(root: &Path, manifest: DocumentMut, folders: &[PathBuf], here: &Path) -> Result<Workspace> {
    let scratch = tempfile::tempdir()?;
    let mut sieve = Sieve {
        scratch: scratch.path(),
        here,
        top: scratch::anchored(manifest.clone(), root),
        folders,
        packages: Vec::new(),
        broken: Vec::new(),
    };
    bundler::write_whole(&scratch.path().join("stub/Cargo.toml"), STUB)?;
    // A fault of the root itself ends here.
    let target_dir = PathBuf::from(sieve.describe(&[])?.target_directory);
    let members = (0..folders.len())
        .filter(|&it| sieve.admit(it))
        .collect_vec();
    sieve.halve(&members);

    // After `cp -r`, the package stays with the folder that is called after it.
    let (mut packages, mut broken) = (sieve.packages, sieve.broken);
    let names = packages.iter().map(|it| it.name.clone());
    let shared = names.duplicates().collect_vec();
    let is_copy =
        |it: &mut Package| shared.contains(&it.name) && !folder_of(it).ends_with(&*it.name);
    broken.extend(packages.extract_if(.., is_copy).map(|it| Broken {
        folder: folder_of(&it).into(),
        why: format!(
            "another package is called {} too; change `name` in its Cargo.toml",
            it.name
        ),
    }));
    broken.sort_by(|a, b| a.folder.cmp(&b.folder));
    Ok(Workspace {
        root: root.into(),
        manifest,
        target_dir: target_dir
            .strip_prefix(&scratch)
            .map_or(target_dir.clone(), |it| root.join(it)),
        packages,
        broken,
        is_whole: false,
    })
}

/// A scratch workspace in which each of `folders` is called after its index.
struct Sieve<'a> {
    scratch: &'a Path,
    here: &'a Path,
    top: DocumentMut,
    folders: &'a [PathBuf],
    packages: Vec<Package>,
    broken: Vec<Broken>,
}

impl Sieve<'_> {
    fn admit(&mut self, index: usize) -> bool {
        let (folder, place) = (&self.folders[index], self.scratch.join(index.to_string()));
        let add = || {
            ensure!(folder.join("Cargo.toml").exists(), "it has no Cargo.toml");
            scratch::stand_in(folder, &scratch::member(folder)?, &place)
        };
        add().map_err(|why| self.reject(index, &why)).is_ok()
    }

    /// Takes the `members` that Cargo reads, and looks for the others by halves.
    fn halve(&mut self, members: &[usize]) {
        match (self.describe(members), members) {
            (Ok(metadata), _) => {
                let restored = metadata
                    .packages
                    .into_iter()
                    .filter_map(|it| restored(it, self.folders));
                self.packages.extend(restored);
            }
            (Err(why), &[index]) => self.reject(index, &why),
            (Err(_), _) => {
                (members.chunks(members.len().div_ceil(2))).for_each(|it| self.halve(it))
            }
        }
    }

    fn describe(&self, members: &[usize]) -> Result<Metadata> {
        let members = members.iter().map(usize::to_string).chain(["stub".into()]);
        let manifest = self.scratch.join("Cargo.toml");
        let top = scratch::root_for(self.top.clone(), members);
        fs::write(&manifest, top.to_string())?;
        describe(&manifest, self.here)
    }

    fn reject(&mut self, index: usize, why: &Error) {
        let folder = self.folders[index].clone();
        let place = self.scratch.join(index.to_string());
        let why = in_a_line(why).replace(&*place.to_string_lossy(), &show::path(&folder));
        self.broken.push(Broken { folder, why });
    }
}

/// `package` with the paths of the user's own files.
fn restored(mut package: Package, folders: &[PathBuf]) -> Option<Package> {
    let place = package.manifest_path.parent()?.to_owned();
    let folder = &folders[place.file_name()?.parse::<usize>().ok()?];
    let sources = package.targets.iter_mut().map(|it| &mut it.src_path);
    for path in sources.chain([&mut package.manifest_path]) {
        if let Ok(within) = path.strip_prefix(&place) {
            *path = folder.join(within).try_into().ok()?;
        }
    }
    Some(package)
}

/// Cargo's or the TOML parser's message, without its excerpt and its talk of workspace members.
pub fn in_a_line(error: &Error) -> String {
    let text = format!("{error:#}");
    let lines = text
        .lines()
        .map(|it| it.trim().trim_start_matches("error: "));
    let noise = [
        "failed to load manifest for workspace",
        "referenced ",
        "Caused by",
        "location searched",
        "-->",
    ];
    let is_excerpt = |it: &str| {
        it.trim_start_matches(char::is_numeric)
            .trim_start()
            .starts_with('|')
    };
    let is_news = |it: &&str| {
        !(it.is_empty() || is_excerpt(it) || noise.iter().any(|start| it.starts_with(start)))
    };
    lines.filter(is_news).join("; ")
}
