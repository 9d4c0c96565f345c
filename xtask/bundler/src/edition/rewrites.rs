//! The edits that an attempt makes to the crates' text.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use walkdir::WalkDir;

use super::before_2021::{closures, tokens};
use super::{Bundled, Functions, impl_trait, lints};
use crate::cargo::cache::cached_value;
use crate::model::edition::Edition::{self, E2015, E2018, E2021};
use crate::model::edition::{Migration, Texts};
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::sources::Place;

/// A macro whose uses need opposite edits would go back and forth.
const MOST_ROUNDS: usize = 24;

/// What has been edited for the bundle's edition. The first attempt edits nothing.
#[derive(Clone, Default, PartialEq)]
pub struct Rewrites {
    /// The crates that get the fixes of rustc's lints.
    migrated: BTreeSet<CrateId>,
    /// The files that were edited after that.
    texts: Texts,
    /// The lines of the functions that were rewritten.
    lines: HashSet<Place>,
    rounds: usize,
}

impl Rewrites {
    /// The text of the crate `id` for a bundle of `edition`. A slow step calls `announce` first.
    pub fn migration(
        &self,
        graph: &CrateGraph,
        id: CrateId,
        edition: Edition,
        announce: &dyn Fn(),
    ) -> Result<Migration> {
        let krate = &graph[id];
        let is_due = self.migrated.contains(&id) || is_migrated_at_once(krate);
        let mut migration = match is_due && is_older(krate, edition) {
            true => migrate(krate, edition, announce)?,
            false => Migration::none(krate.edition),
        };
        if !self.texts.is_empty() {
            let text = |file| Some((self.texts.get(&file)?.clone(), file));
            let own = files(krate)?.into_iter().filter_map(text);
            migration.edits.extend(own.map(|(text, file)| (file, text)));
            declare(krate, &mut migration, impl_trait::HELPER)?;
        }
        Ok(migration)
    }

    /// These with every older crate in the bundle migrated, if that is a change.
    pub fn migrating(&self, bundled: Bundled, announce: &dyn Fn()) -> Result<Option<Self>> {
        let (program, mut migrated) = (bundled.program, self.migrated.clone());
        for id in bundled.crates(|id| is_older(&program.graph[id], program.edition)) {
            let krate = &program.graph[id];
            if program.crates[&id].migration.edition < E2021
                || (krate.edition == E2021
                    && !migrate(krate, program.edition, announce)?.edits.is_empty())
            {
                migrated.insert(id);
            }
        }
        // The fixes are made for the text as it was written, so the other edits start over.
        Ok((migrated != self.migrated).then(|| Self {
            migrated,
            ..Self::default()
        }))
    }

    /// These with the new `texts`, if there are any.
    pub fn with(&self, texts: Texts) -> Option<Self> {
        (!texts.is_empty() && self.rounds < MOST_ROUNDS).then(|| {
            let mut next = self.clone();
            next.texts.extend(texts);
            next.rounds += 1;
            next
        })
    }

    /// These with `functions` rewritten, if that is a change. No line is rewritten twice.
    pub fn rewriting(&self, bundled: Bundled, functions: &Functions) -> Result<Option<Self>> {
        let texts = bundled.rewrite(functions, &self.lines)?;
        Ok(self.with(texts).map(|mut next| {
            next.lines.extend(functions.lines.keys().cloned());
            next
        }))
    }
}

impl Bundled<'_> {
    /// Whether it holds code from before 2021 that has not been migrated.
    pub fn awaits_migration(self) -> bool {
        let program = self.program;
        let awaits = |id| {
            program.crates[&id].migration.edition < E2021 && is_older(&program.graph[id], E2021)
        };
        !self.crates(awaits).is_empty()
    }
}

/// A 2018 bundle is compared as 2021 code, and has to suit both.
fn is_older(krate: &Crate, edition: Edition) -> bool {
    krate.edition < edition.max(E2021) && !krate.is_proc_macro && !krate.is_system_bindings()
}

/// A library may have a hundred crates, so one is migrated when a bundle turns out to need it.
/// Code of 2015 cannot be read without, and for the others the second reading would cost more.
fn is_migrated_at_once(krate: &Crate) -> bool {
    let is_cheap =
        || krate.is_published || krate.owner == Owner::Solution || lints::have_run(krate);
    krate.edition == E2015 || (krate.edition == E2018 && is_cheap())
}

fn migrate(krate: &Crate, edition: Edition, announce: &dyn Fn()) -> Result<Migration> {
    let (mut migration, edition) = (Migration::none(E2021), edition.max(E2021));
    let file = krate.cache()?.join(format!("migration-{edition}.json"));
    migration.edits = cached_value(&file, || fixed(krate, edition, announce))?;
    Ok(migration)
}

/// The files of `krate` with the fixes of rustc's lints, and with what those miss before 2021.
fn fixed(krate: &Crate, edition: Edition, announce: &dyn Fn()) -> Result<Texts> {
    let mut migration = Migration::none(E2021);
    for (file, edits) in lints::fixes(krate, edition, announce)? {
        migration.edit(&file, |_| edits)?;
    }
    if krate.edition < E2021 {
        let has_std = !migration.read(&krate.root_file)?.contains("no_std");
        for file in files(krate)? {
            if krate.edition == E2015 {
                migration.edit(&file, tokens::anchor_paths)?;
            }
            if has_std {
                migration.edit(&file, tokens::keep_payloads)?;
            }
            migration.edit(&file, tokens::keep_meaning)?;
            migration.edit(&file, closures::capture_whole)?;
        }
        declare(krate, &mut migration, tokens::HELPER)?;
    }
    Ok(migration.edits)
}

/// Defines `helper` in the root of `krate`, if its edits have come to use it.
fn declare(krate: &Crate, migration: &mut Migration, helper: (&str, &str)) -> Result<()> {
    let (path, definition) = helper;
    let has = |words| migration.edits.values().any(|text| text.contains(words));
    if has(path) && !has(definition) {
        let root = krate.root_file.canonicalize()?;
        let text = migration.read(&root)? + definition;
        migration.edits.insert(root, text);
    }
    Ok(())
}

/// The canonical paths of the files that rustc read, and of those that it may read for other targets.
pub fn files(krate: &Crate) -> Result<BTreeSet<PathBuf>> {
    let compiled = krate.invocation.files_read()?.into_iter();
    // The files beside a solution are mostly other solutions.
    let folder = (krate.root_file.parent()).filter(|_| krate.owner == Owner::ThirdParty);
    let beside = folder.into_iter().flat_map(WalkDir::new).flatten();
    let files = compiled.chain(beside.map(walkdir::DirEntry::into_path));
    let sources = files.filter(|file| file.extension().is_some_and(|end| end == "rs"));
    Ok(sources.flat_map(fs::canonicalize).collect())
}
