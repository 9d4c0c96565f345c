//! Which edits a crate gets, and in what order.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::edits::Edits;
use super::suspicion::{Lines, Suspicion};
use super::{branches, captures, files, lints, older, opaque, tails};
use crate::cargo::cache::write_whole;
use crate::model::edition::Edition::{self, E2015, E2021, E2024};
use crate::model::graph::{Crate, CrateGraph};
use crate::model::migration::{Correction, Hindsight, Migration};
use crate::model::progress::Report;

type Rewrite = fn(&str, &Lines) -> Edits;

const UP_TO_2024: &[Rewrite] = &[branches::hold_through_else];
const DOWN_FROM_2024: &[Rewrite] = &[
    tails::drop_early,
    branches::release_before_else,
    opaque::name_lifetimes,
];

pub struct Planner<'p> {
    suspicion: Suspicion,
    corrections: &'p [Vec<Correction>],
    report: Report<'p>,
}

impl<'p> Planner<'p> {
    pub fn new(graph: &CrateGraph, hindsight: &'p Hindsight, report: Report<'p>) -> Self {
        Self {
            suspicion: Suspicion::of(graph, &hindsight.suspects),
            corrections: &hindsight.corrections,
            report,
        }
    }

    /// Plans the move of `krate` to `edition`, up or down.
    pub fn plan(&self, krate: &Crate, edition: Edition) -> Result<Migration> {
        if krate.is_proc_macro || krate.is_system_bindings() {
            return Ok(Migration::none(krate.edition));
        }
        // A 2018 bundle is compared as 2021 code, and has to suit both.
        let (own, edition) = (krate.edition.max(E2021), edition.max(E2021));
        let mut migration = Migration::none(own);
        if krate.edition < edition {
            self.move_up(krate, edition, &mut migration)?;
        }
        if self.corrections.is_empty() && self.suspicion.files.is_empty() {
            return Ok(migration);
        }
        let files = files::of(krate)?;
        // A correction fits the text either before or after the suspects are rewritten.
        self.correct(&files, &mut migration)?;
        let mut rewrites = match (own, edition) {
            (E2021, E2024) => UP_TO_2024.to_vec(),
            (E2024, E2021) => DOWN_FROM_2024.to_vec(),
            _ => Vec::new(),
        };
        if own < edition && self.suspicion.passes_new_expressions {
            rewrites.push(older::keep_fragments);
        }
        let suspected = self.suspicion.files.iter();
        for (file, lines) in suspected.filter(|(file, _)| files.contains(*file)) {
            for rewrite in &rewrites {
                migration.edit(file, |text| rewrite(text, lines))?;
            }
        }
        self.correct(&files, &mut migration)?;
        declare(krate, &mut migration, opaque::BOUND, opaque::DEFINITION)?;
        Ok(migration)
    }

    fn correct(&self, files: &BTreeSet<PathBuf>, migration: &mut Migration) -> Result<()> {
        for round in self.corrections {
            let corrected = round.iter().map(|it| &it.file).unique();
            for file in corrected.filter(|file| files.contains(*file)) {
                let own = round.iter().filter(|it| it.file == *file).collect_vec();
                migration.edit(file, |text| Edits::correcting(text, &own))?;
            }
        }
        Ok(())
    }

    /// The edits that need no hindsight.
    fn move_up(&self, krate: &Crate, edition: Edition, migration: &mut Migration) -> Result<()> {
        let cache = krate.cache()?.join(format!("edits-for-{edition}.json"));
        if let Ok(edits) = fs::read(&cache) {
            migration.edits = serde_json::from_slice(&edits)?;
            return Ok(());
        }
        for (file, edits) in lints::fixes(krate, edition, self.report)? {
            migration.edit(&file, |_| edits)?;
        }
        if krate.edition < E2021 {
            let has_std = !migration.read(&krate.root_file)?.contains("no_std");
            for file in files::of(krate)? {
                if krate.edition == E2015 {
                    migration.edit(&file, older::anchor_paths)?;
                }
                if has_std {
                    migration.edit(&file, older::keep_payloads)?;
                }
                migration.edit(&file, older::keep_meaning)?;
                migration.edit(&file, captures::capture_whole)?;
            }
            declare(krate, migration, older::PANIC, older::PANIC_DEFINITION)?;
        }
        write_whole(&cache, &serde_json::to_string(&migration.edits)?)
    }
}

/// Adds `definition` to the root of `krate`, if its edits have come to use that `path`.
fn declare(krate: &Crate, migration: &mut Migration, path: &str, definition: &str) -> Result<()> {
    if migration.edits.values().any(|text| text.contains(path)) {
        let root = krate.root_file.canonicalize()?;
        let text = migration.read(&root)? + definition;
        migration.edits.insert(root, text);
    }
    Ok(())
}
