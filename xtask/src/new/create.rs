//! Writing a problem's crate and cases into the workspace, wholly or not at all.

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use toml_edit::{Array, DocumentMut, table, value};

use super::arrival::Arrival;
use super::crate_files::{self, LIB, MAIN};
use super::name;
use super::undo::Undo;
use crate::misuse::Misuse;
use crate::resolve::Named;
use crate::resolve::contest::{self, Label};
use crate::show;
use crate::workspace::{Workspace, folder_of, layout};

/// A problem's place in the workspace.
pub struct Created {
    pub name: String,
    pub folder: PathBuf,
    pub testdata: PathBuf,
    /// Whether it was not there before.
    pub is_new: bool,
    /// What was written.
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
///
/// Each step leaves the workspace sound, and after a kill the same call goes on from there.
pub fn create(
    manifest: Option<&Path>,
    name: Option<&str>,
    mut problem: Arrival,
) -> Result<Created> {
    let _turn = take_turn(manifest);
    let workspace = Workspace::survey(manifest)?;
    // Under a name of the user's, only a problem from the browser can be the same.
    let may_be_it = |it: &Package| name.is_none_or(|name| it.name == name && problem.url.is_some());
    let known = workspace.packages.iter().find(|package| {
        let has_other_samples = || other_sample(&workspace, &package.name, &problem).is_some();
        may_be_it(package) && problem.is_solved_in(package, has_other_samples)
    });
    let name = match known {
        Some(package) => package.name.to_string(),
        None => choose_name(&workspace, name, &mut problem)?,
    };
    let mut created = Created {
        folder: known.map_or(workspace.crate_folder(&name), |it| folder_of(it).into()),
        testdata: workspace.testdata(&name),
        is_new: known.is_none(),
        files: Vec::new(),
        joined: None,
        name,
    };

    let mut undo = Undo::default();
    undo.create_folder(&created.testdata)?;
    for (path, text) in sample_files(&created.testdata, &problem).collect_vec() {
        if !path
            .metadata()
            .is_ok_and(|it| it.len() > 0 || text.is_empty())
        {
            undo.write_file(&path, text)?;
            created.files.push(path);
        }
    }
    let label = match known {
        Some(package) => Named::Package(package).label(),
        None => add_crate(&workspace, &mut problem, &mut created, &mut undo)?,
    };
    // A problem that is made by hand and has no letter is no sign of a new contest.
    if label.letter().is_some() || label.url.is_some() {
        contest::set_last(&workspace, &label.contest())?;
    }
    undo.keep();
    Ok(created)
}

fn choose_name(
    workspace: &Workspace,
    given: Option<&str>,
    problem: &mut Arrival,
) -> Result<String> {
    problem.choose_id(&workspace.packages);
    if let Some(name) = given {
        check_room(workspace, name, problem)?;
        return Ok(name.into());
    }
    // It must not get a second crate while its first has a typo.
    for broken in &workspace.broken {
        let text = fs::read_to_string(broken.folder.join("Cargo.toml")).unwrap_or_default();
        let has = |fact: Option<&str>| fact.is_some_and(|it| text.contains(&value(it).to_string()));
        let is_its = has(problem.url.as_deref()) && has(problem.title());
        ensure!(!is_its, "it is here already, but {broken}");
    }
    let free = name::candidates(problem).find(|it| check_room(workspace, it, problem).is_ok());
    Ok(free.expect("the numbers never run out"))
}

/// Makes the crate a member, writes it, and has Cargo read it.
fn add_crate(
    workspace: &Workspace,
    problem: &mut Arrival,
    created: &mut Created,
    undo: &mut Undo,
) -> Result<Label> {
    let (name, folder) = (&created.name, &created.folder);
    let sources = crate_files::all(name, problem, workspace)?;
    let root = workspace.root.join("Cargo.toml");
    if !layout::covers(&workspace.manifest, &Path::new("crates").join(name)) {
        undo.write_file(&root, &with_member(workspace.manifest.clone(), name)?)?;
        created.joined = Some(root.clone());
    }
    undo.create_filled(folder, &sources, &created.testdata)?;
    let paths = sources.iter().map(|(path, _)| folder.join(path));
    created.files.splice(..0, paths);

    let now = Workspace::load(Some(&root))?;
    if let Some(broken) = now.broken.iter().find(|it| it.folder == *folder) {
        bail!("{}", broken.why);
    }
    let package = now.packages.iter().find(|it| it.name == *name);
    let label = Named::Package(package.context("Cargo does not take it as a member")?).label();
    show::warn(problem.warnings.iter().map(|it| format!("{name}: {it}")));
    warn_of_clashes(workspace, name, label.id.as_deref().unwrap_or(name));
    Ok(label)
}

/// Waits until no other run is adding a problem to the workspace, and keeps the others waiting
/// for as long as the result lives. Where folders cannot be locked, nobody waits.
fn take_turn(manifest: Option<&Path>) -> Option<File> {
    let nearest = layout::manifest_above(&path::absolute(manifest.unwrap_or(".".as_ref())).ok()?)?;
    let root = layout::roots_above(&nearest).next().map(|it| it.0);
    let root = File::open(root.or(nearest.parent())?).ok()?;
    root.lock().ok().map(|()| root)
}

/// Whether the problem can be called `name` without replacing anything.
fn check_room(workspace: &Workspace, name: &str, problem: &Arrival) -> Result<(), Misuse> {
    name::check(name, &workspace.packages)?;
    let own = Some(workspace.crate_folder(name)).filter(|it| it.symlink_metadata().is_ok());
    // The samples of a crate that was deleted to start afresh are no obstacle.
    let taken = own.or_else(|| other_sample(workspace, name, problem));
    let refusal =
        taken.map(|it| format!("{} already exists, so nothing was written", show::path(&it)));
    refusal.map_or(Ok(()), |it| Err(Misuse(it)))
}

/// A case's file of the package `name` that is called as a sample is, and holds something else.
fn other_sample(workspace: &Workspace, name: &str, problem: &Arrival) -> Option<PathBuf> {
    let differs = |path: &Path, text| fs::read(path).is_ok_and(|it| !it.is_empty() && it != text);
    sample_files(&workspace.testdata(name), problem)
        .find_map(|(path, text)| differs(&path, text.as_bytes()).then_some(path))
}

fn sample_files<'p>(
    folder: &Path,
    problem: &'p Arrival,
) -> impl Iterator<Item = (PathBuf, &'p str)> {
    let samples = problem.samples.iter().zip(1..);
    samples.flat_map(move |(sample, number)| {
        let path = |extension| folder.join(format!("sample-{number:02}.{extension}"));
        [(path("in"), &*sample.input), (path("out"), &*sample.output)]
    })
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
fn warn_of_clashes(workspace: &Workspace, name: &str, id: &str) {
    for other in &workspace.packages {
        let names = [
            Some(other.name.to_string()),
            Named::Package(other).label().id,
        ];
        if let Some(shared) = names.iter().flatten().find(|&it| it == id || it == name) {
            eprintln!(
                "warning: {shared:?} also stands for {}; call both problems by their package names",
                other.name
            );
        }
    }
}
