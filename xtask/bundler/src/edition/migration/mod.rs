//! Bringing the spelling of a whole crate up to a newer edition, much as `cargo fix` does.

mod lints;
mod tokens;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::Span;
use walkdir::WalkDir;

use super::bundled::Bundled;
use super::edits::Edits;
use crate::cargo::cache::cached_value;
use crate::model::edition::Edition::{self, E2015, E2018, E2021};
use crate::model::edition::{Migration, Texts};
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::refusal::OUR_FAULT;

/// The crates that get the fixes of rustc's lints because of an objection.
#[derive(Clone, Default, PartialEq)]
pub struct Migrations(BTreeSet<CrateId>);

impl Migrations {
    /// The text of the crate `id` for a bundle of `edition`. A slow step calls `announce` first.
    pub fn of(
        &self,
        graph: &CrateGraph,
        id: CrateId,
        edition: Edition,
        announce: &dyn Fn(),
    ) -> Result<Migration> {
        let krate = &graph[id];
        let is_linted = self.0.contains(&id) || is_linted_at_once(krate);
        migrate(krate, edition, is_linted.then_some(announce))
    }

    /// Adds every older crate that the bundle has code of, if only from a macro.
    pub fn complete(&mut self, bundled: Bundled, announce: &dyn Fn()) -> Result<()> {
        let (program, all) = (bundled.program, 0..bundled.printed.text.len());
        let files = bundled.printed.spans_in(&all).unique_by(Span::file);
        let writers = files.filter_map(|it| program.writer_of(it)).collect_vec();
        for (&id, loaded) in &program.crates {
            let krate = &program.graph[id];
            if (writers.iter()).any(|it| it.package_folder() == krate.package_folder())
                && migrate(krate, program.edition, Some(announce))? != loaded.migration
            {
                self.0.insert(id);
            }
        }
        Ok(())
    }
}

/// A library may have a hundred crates, so the lints wait for an objection. Code of 2015 cannot be
/// read without them, and published crates are few and never change.
fn is_linted_at_once(krate: &Crate) -> bool {
    krate.edition == E2015 || (krate.edition == E2018 && krate.is_published)
}

/// rustc's lints are asked if there is something to `announce` that with.
fn migrate(krate: &Crate, edition: Edition, announce: Option<&dyn Fn()>) -> Result<Migration> {
    let is_due = krate.edition < announce.map_or(E2021, |_| edition);
    if !is_due || krate.is_proc_macro || krate.is_system_bindings() {
        return Ok(Migration::default());
    }
    let file = format!("spelling-{edition}-{}.json", announce.is_some());
    let edits = cached_value(&krate.cache()?.join(file), || {
        fixed(krate, edition, announce)
    })?;
    Ok(Migration { edits })
}

/// The files of `krate` with the fixes of rustc's lints, and with what those miss before 2021.
fn fixed(krate: &Crate, edition: Edition, announce: Option<&dyn Fn()>) -> Result<Texts> {
    let mut migration = Migration::default();
    let fixes = announce.map(|announce| lints::fixes(krate, edition, announce));
    for (file, edits) in fixes.transpose()?.unwrap_or_default() {
        migration.edit(&file, |_| edits)?;
    }
    if krate.edition >= E2021 {
        return Ok(migration.edits);
    }
    for file in files(krate)? {
        if krate.edition == E2015 {
            migration.edit(&file, tokens::anchor_paths)?;
        }
        migration.edit(&file, tokens::keep_patterns)?;
    }
    Ok(migration.edits)
}

impl Migration {
    /// Makes the edits that `find` asks for in the present text of the canonical path `file`.
    fn edit(&mut self, file: &Path, find: impl FnOnce(&str) -> Edits) -> Result<()> {
        let text = self.read(file)?;
        let failure = || {
            format!(
                "cannot move {} to another edition; {OUR_FAULT}",
                file.display()
            )
        };
        let edited = find(&text).apply(&text).with_context(failure)?.text;
        self.edits
            .extend((edited != text).then(|| (file.into(), edited)));
        Ok(())
    }
}

/// The canonical paths of the files that rustc read, and of those that it may read for other targets.
fn files(krate: &Crate) -> Result<BTreeSet<PathBuf>> {
    let compiled = krate.invocation.files_read()?.into_iter();
    // The files beside a solution are mostly other solutions.
    let folder = (krate.root_file.parent()).filter(|_| krate.owner == Owner::ThirdParty);
    let beside = folder.into_iter().flat_map(WalkDir::new).flatten();
    let files = compiled.chain(beside.map(walkdir::DirEntry::into_path));
    let sources = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    Ok(sources.flat_map(fs::canonicalize).collect())
}
