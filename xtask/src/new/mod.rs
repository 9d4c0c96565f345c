//! `cargo xtask new`: the crate and the test folder of another problem.

mod companion;
mod crate_files;
mod home;
mod name;
mod undo;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use toml_edit::{Array, DocumentMut, table, value};

use self::companion::Sample;
use self::home::Home;
use self::undo::Undo;
use crate::metadata::Metadata;
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The new package's name
    name: String,

    #[command(flatten)]
    facts: Facts,

    /// Take the samples, and whatever is not given above, from Competitive Companion's JSON
    /// (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// What is known about the problem.
#[derive(clap::Args, Clone)]
struct Facts {
    /// The problem's id on its judge [default: NAME]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    id: Option<String>,

    /// The problem's title [default: NAME]
    #[arg(long, allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    title: Option<String>,

    /// The limit on CPU time [default: 2000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    time_limit_ms: Option<u32>,

    /// The limit on memory [default: 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    memory_limit_mb: Option<u32>,

    #[arg(skip)]
    url: Option<String>,
}

pub fn run(manifest: Option<&Path>, args: &Args) -> Result<ExitCode> {
    let home = Home::survey(manifest)?;
    let name = &args.name;
    let root_manifest = home.root.join("Cargo.toml");
    let root: DocumentMut = fs::read_to_string(&root_manifest)?.parse()?;
    name::check(name, &home.packages)?;
    let mut facts = args.facts.clone();
    let samples = match &args.from {
        Some(source) => companion::read(source)?.complete(&mut facts),
        None => Vec::new(),
    };

    let folder = home.root.join("crates").join(name);
    let testdata = home.root.join("testdata").join(name);
    let sources = crate_files::all(name, &facts, &home.packages, &root).into_iter();
    let mut files: Vec<_> = sources
        .map(|(path, text)| (folder.join(path), text))
        .collect();
    files.extend(sample_files(&testdata, samples));
    let mut paths = [&folder]
        .into_iter()
        .chain(files.iter().map(|file| &file.0));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let message = format!(
            "{} already exists, so nothing was written",
            show::path(taken)
        );
        return Err(Misuse(message).into());
    }

    let mut undo = Undo::default();
    undo.create_folder(&testdata)?;
    for (path, text) in &files {
        undo.create_file(path, text)?;
    }
    let is_member = || -> Result<bool> {
        let workspace = Workspace::load(Some(&root_manifest))?;
        Ok(workspace.packages().any(|package| package.name == name))
    };
    let needs_entry = !is_member()?;
    if needs_entry {
        undo.rewrite_file(&root_manifest, &with_member(root, name)?)?;
        ensure!(
            is_member()?,
            "Cargo does not take crates/{name} as a member"
        );
    }
    undo.keep();

    for (path, _) in &files {
        println!("created {}", show::path(path));
    }
    if needs_entry {
        println!(
            "added crates/{name} to the members in {}",
            show::path(&root_manifest)
        );
    }
    warn_of_clashes(&home.packages, name, facts.id.as_deref().unwrap_or(name));
    println!(
        "next: solve it in {}, put cases in {}, and run `cargo xtask test {name}`",
        show::path(&folder.join("src").join("lib.rs")),
        show::path(&testdata),
    );
    Ok(ExitCode::SUCCESS)
}

/// Two judges may well use one number, so a shared id is no reason to refuse.
fn warn_of_clashes(packages: &[Package], name: &str, id: &str) {
    for other in packages {
        let names = [Some(other.name.to_string()), Metadata::id(other)];
        if let Some(shared) = names.iter().flatten().find(|&it| it == id || it == name) {
            eprintln!(
                "warning: {shared:?} also stands for {}; call both problems by their package names",
                other.name
            );
        }
    }
}

fn sample_files(folder: &Path, samples: Vec<Sample>) -> impl Iterator<Item = (PathBuf, String)> {
    samples.into_iter().zip(1..).flat_map(|(sample, number)| {
        let path = |extension| folder.join(format!("sample-{number:02}.{extension}"));
        [(path("in"), sample.input), (path("out"), sample.output)]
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
