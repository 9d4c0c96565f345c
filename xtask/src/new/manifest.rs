//! The manifest of a new problem crate, fitted to what the workspace offers.
//!
//! The title and the id go here alone, as TOML strings, and never into Rust source.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::arrival::Arrival;
use super::crate_files::CrateFile;
use super::{grid_core, name};
use crate::problem::FileName;
use crate::resolve::metadata::*;
use crate::sites::SITES;
use crate::workspace::{Workspace, layout};

/// What a new crate depends on, if its code names them and the workspace declares them.
pub const LIBRARIES: [&str; 3] = ["grid-core", "itertools", "thiserror"];

/// The tables that a template adds to. Any other that it has replaces ours.
const MERGED: [&str; 5] = ["package", "metadata", "judge", "dependencies", "lib"];

pub fn standard(
    name: &str,
    problem: &Arrival,
    workspace: &Workspace,
    files: &[CrateFile],
) -> DocumentMut {
    let offers = |table, key| workspace.shared(table).and_then(|table| table.get(key));
    let title = problem.title().unwrap_or(name);

    let mut package = Table::new();
    package["name"] = value(name);
    // Cargo hands the description to rustc in the environment, which cannot hold every text.
    let plain_title = title.replace(char::is_control, " ");
    package["description"] = value(format!("A solution to {plain_title:.200}"));
    package["version"] = offers("package", "version").map_or(value("0.1.0"), |_| inherited());
    package["edition"] = match offers("package", "edition").and_then(Item::as_str) {
        Some(edition) if edition >= "2021" => inherited(),
        _ => value("2021"),
    };
    if offers("package", "license").is_some() {
        package["license"] = inherited();
    }

    let (mut judge, site) = (stated(name, problem), problem.address().site());
    let memory_limit = site
        .and_then(|it| it.memory_limit_mb)
        .unwrap_or(DEFAULT_MEMORY_LIMIT_MB);
    judge[TIME_LIMIT_MS.name].or_insert(value(i64::from(DEFAULT_TIME_LIMIT_MS)));
    judge[MEMORY_LIMIT_MB.name].or_insert(value(i64::from(memory_limit)));
    if site.is_some_and(|it| it.supplies_crates()) {
        judge[JUDGE_CRATES.name] = value(true);
    }
    if problem.is_interactive {
        judge[INTERACTOR.name] = value(format!("{name}-interactor"));
    }

    let mut text = format!("[package]\n{package}\n[package.metadata.judge]\n{judge}");
    if name.contains(char::is_uppercase) {
        text += &format!("\n[lib]\nname = \"{}\"\n", name::identifier(name));
    }
    text += "\n[dependencies]\n";
    let files = &[files, &included(files, &workspace.crate_folder(name))].concat();
    let is_used = |library: &&str| mention(files, &name::identifier(library));
    for library in LIBRARIES.into_iter().filter(is_used) {
        if offers("dependencies", library).is_some() {
            text += &format!("{library}.workspace = true\n");
        } else if library == "grid-core" {
            text.extend(grid_core::dependency(workspace).map(|line| line + "\n"));
        }
    }
    if workspace.shared("lints").is_some() {
        text += "\n[lints]\nworkspace = true\n";
    } else if mention(files, "bundled") {
        text += &format!("\n[lints.rust]\n{}\n", declared_cfgs());
    }
    text.parse().expect("every value was quoted")
}

/// The line of `[lints.rust]` that keeps rustc from warning of our cfg and the judges'.
pub fn declared_cfgs() -> String {
    let cfgs = SITES.iter().flat_map(|site| site.cfgs).unique();
    let cfgs = ["bundled"].iter().chain(cfgs);
    let cfgs = cfgs.map(|cfg| format!("\"cfg({cfg})\"")).join(", ");
    format!("unexpected_cfgs = {{ level = \"warn\", check-cfg = [{cfgs}] }}")
}

/// The Rust files outside the crate in `folder` that its `files` name, as in `include!`.
fn included(files: &[CrateFile], folder: &Path) -> Vec<CrateFile> {
    let named = files.iter().flat_map(|(path, text)| {
        let strings = str::from_utf8(text).unwrap_or_default().split('"');
        strings
            .filter(|it| it.ends_with(".rs"))
            .map(|it| folder.join(path.with_file_name(it)))
    });
    named
        .filter_map(|it| Some((it.clone(), fs::read(layout::normalised(&it)).ok()?)))
        .collect()
}

/// Whether any Rust file among `files` has this word.
pub fn mention(files: &[CrateFile], word: &str) -> bool {
    let is_rust = |(path, _): &&CrateFile| path.extension().is_some_and(|it| it == "rs");
    files.iter().filter(is_rust).any(|(_, text)| {
        let mut words = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        words.any(|it| it == word.as_bytes())
    })
}

/// Lays a template's manifest over `manifest`, but for the name and what is known of the problem.
pub fn overlay(manifest: &mut DocumentMut, template: &DocumentMut, name: &str, problem: &Arrival) {
    merge(manifest.as_table_mut(), template.as_table());
    rename(manifest, name);
    for (key, fact) in stated(name, problem) {
        manifest["package"]["metadata"]["judge"][&key] = fact;
    }
}

/// Renames the package, and the binary that was called after it.
fn rename(manifest: &mut DocumentMut, name: &str) {
    let old = std::mem::replace(&mut manifest["package"]["name"], value(name));
    let follow = |item: Option<&mut Item>| {
        if let Some(item) = item.filter(|item| item.as_str() == old.as_str()) {
            *item = value(name);
        }
    };
    let package = manifest["package"].as_table_like_mut();
    follow(package.and_then(|package| package.get_mut("default-run")));
    let bins = manifest
        .as_table_mut()
        .get_mut("bin")
        .and_then(Item::as_array_of_tables_mut);
    for bin in bins.into_iter().flat_map(|bins| bins.iter_mut()) {
        follow(bin.get_mut("name"));
    }
}

fn merge(ours: &mut dyn TableLike, theirs: &dyn TableLike) {
    for (key, item) in theirs.iter() {
        let own = ours.get_mut(key).and_then(Item::as_table_like_mut);
        match (own.filter(|_| MERGED.contains(&key)), item.as_table_like()) {
            (Some(own), Some(table)) => merge(own, table),
            // Where a table was due, Cargo would ignore the value or refuse it.
            (Some(_), None) => {}
            (None, _) => drop(ours.insert(key, item.clone())),
        }
    }
}

/// The judge metadata that the user or the judge gave.
fn stated(name: &str, problem: &Arrival) -> Table {
    let Arrival { facts, files, .. } = problem;
    let limit = |limit: Option<u32>| limit.map(|limit| value(i64::from(limit)));
    let file = |file: &Option<FileName>| file.as_ref().map(|it| value(it.as_str()));
    let entries = [
        (ID.name, Some(value(facts.id.as_deref().unwrap_or(name)))),
        (TITLE.name, Some(value(problem.title().unwrap_or(name)))),
        (URL.name, problem.url.as_ref().map(value)),
        (CONTEST.name, problem.contest().map(value)),
        (SITE.name, problem.address().site().map(|it| value(it.name))),
        (TIME_LIMIT_MS.name, limit(facts.time_limit_ms)),
        (MEMORY_LIMIT_MB.name, limit(facts.memory_limit_mb)),
        (INPUT_FILE.name, file(&files.input)),
        (OUTPUT_FILE.name, file(&files.output)),
    ];
    entries
        .into_iter()
        .filter_map(|(key, item)| Some((key, item?)))
        .collect()
}

/// `KEY.workspace = true`.
fn inherited() -> Item {
    let mut table = Table::new();
    table.set_dotted(true);
    table["workspace"] = value(true);
    Item::Table(table)
}
