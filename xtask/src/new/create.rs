//! Writing a problem's crate and cases into the workspace, wholly or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, table, value};

use super::crate_files::{self, LIB, MAIN};
use super::home::{self, Home};
use super::name;
use super::problem::Problem;
use super::undo::Undo;
use crate::metadata::Metadata;
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::Workspace;

/// A problem's place in the workspace.
pub struct Created {
    pub name: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
    /// What was written; nothing if the problem was there already.
    pub files: Vec<PathBuf>,
    /// The root manifest, if the crate had to be added to it.
    pub joined: Option<PathBuf>,
}

impl Created {
    /// Where the solution goes.
    pub fn file_to_open(&self) -> PathBuf {
        let mut files = [LIB, MAIN].into_iter().map(|file| self.folder.join(file));
        files
            .find(|file| file.is_file())
            .unwrap_or(self.folder.clone())
    }
}

/// Without a `name`, makes one up, or finds the package that the problem has already.
pub fn create(
    manifest: Option<&Path>,
    name: Option<&str>,
    mut problem: Problem,
) -> Result<Created> {
    let _turn = home::take_turn(manifest);
    let home = Home::survey(manifest)?;
    let known = home
        .packages
        .iter()
        .find(|package| problem.is_solved_in(package));
    if let (None, Some(package)) = (name, known) {
        let folder = package.manifest_path.parent().expect("it names a file");
        return Ok(Created {
            name: package.name.to_string(),
            folder: folder.into(),
            testdata: home.testdata(&package.name),
            files: Vec::new(),
            joined: None,
        });
    }
    problem.choose_id(&home.packages);
    let name = match name {
        Some(name) => name.into(),
        None => {
            let mut names = name::candidates(&problem);
            let free = names.find(|name| check_room(&home, name, &problem).is_ok());
            free.expect("the numbers never run out")
        }
    };
    check_room(&home, &name, &problem)?;

    let (folder, testdata) = (home.crate_folder(&name), home.testdata(&name));
    let sources = crate_files::all(&name, &mut problem, &home)?.into_iter();
    let mut files: Vec<_> = sources
        .map(|(path, bytes)| (folder.join(path), bytes))
        .collect();
    let samples = sample_files(&testdata, &problem).filter(|(path, _)| !path.exists());
    files.extend(samples.map(|(path, text)| (path, text.into())));

    let mut undo = Undo::default();
    undo.create_folder(&testdata)?;
    for (path, bytes) in &files {
        undo.create_file(path, bytes)?;
    }
    let joined = join(&home, &name, &mut undo)?;
    undo.keep();

    for warning in &problem.warnings {
        eprintln!("warning: {name}: {warning}");
    }
    warn_of_clashes(&home, &name, problem.facts.id.as_deref().unwrap_or(&name));
    Ok(Created {
        files: files.into_iter().map(|(path, _)| path).collect(),
        name,
        folder,
        testdata,
        joined,
    })
}

/// Whether the problem can be called `name` without replacing anything.
fn check_room(home: &Home, name: &str, problem: &Problem) -> Result<(), Misuse> {
    name::check(name, &home.packages)?;
    let testdata = home.testdata(name);
    // The samples of a crate that was deleted to start afresh are no obstacle.
    let differing = sample_files(&testdata, problem)
        .filter(|(path, text)| !fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()));
    let mut paths = [home.crate_folder(name)]
        .into_iter()
        .chain(differing.map(|file| file.0));
    match paths.find(|path| path.symlink_metadata().is_ok()) {
        Some(taken) => Err(Misuse(format!(
            "{} already exists, so nothing was written",
            show::path(&taken)
        ))),
        None => Ok(()),
    }
}

fn sample_files<'p>(
    folder: &Path,
    problem: &'p Problem,
) -> impl Iterator<Item = (PathBuf, &'p str)> {
    problem
        .samples
        .iter()
        .zip(1..)
        .flat_map(move |(sample, number)| {
            let path = |extension| folder.join(format!("sample-{number:02}.{extension}"));
            [(path("in"), &*sample.input), (path("out"), &*sample.output)]
        })
}

/// Makes the crate a member, and returns the root manifest if that took a change to it.
fn join(home: &Home, name: &str, undo: &mut Undo) -> Result<Option<PathBuf>> {
    let manifest = home.root.join("Cargo.toml");
    let is_member = || -> Result<bool> {
        let workspace = Workspace::load(Some(&manifest))?;
        Ok(workspace.packages().any(|package| package.name == name))
    };
    if is_member()? {
        return Ok(None);
    }
    undo.rewrite_file(&manifest, &with_member(home.manifest.clone(), name)?)?;
    ensure!(
        is_member()?,
        "Cargo does not take crates/{name} as a member"
    );
    Ok(Some(manifest))
}

/// The root manifest with the new crate among its members, and otherwise as the user wrote it.
fn with_member(mut root: DocumentMut, name: &str) -> Result<String> {
    let members = root["workspace"].or_insert(table())["members"].or_insert(value(Array::new()));
    let members = members.as_array_mut();
    let members = members.context("`workspace.members` is not a list")?;
    members.push(format!("crates/{name}"));
    Ok(root.to_string())
}

/// Two judges may well use one number, so a shared id is no reason to refuse.
fn warn_of_clashes(home: &Home, name: &str, id: &str) {
    for other in &home.packages {
        let names = [Some(other.name.to_string()), Metadata::id(other)];
        if let Some(shared) = names.iter().flatten().find(|&it| it == id || it == name) {
            eprintln!(
                "warning: {shared:?} also stands for {}; call both problems by their package names",
                other.name
            );
        }
    }
}
