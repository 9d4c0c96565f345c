//! Which edits a crate gets, and in what order.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::edits::{Edit, Edits};
use super::lints::{self, Finding};
use super::suspicion::{Lines, Suspicion};
use super::{branches, captures, files, older, opaque, operands, parking, tails};
use crate::cargo::cache::{digest, write_whole};
use crate::model::edition::Edition::{self, E2015, E2021, E2024};
use crate::model::graph::{Crate, CrateGraph};
use crate::model::migration::{Correction, Hindsight, Migration};
use crate::model::progress::Report;

type Rewrite = fn(&str, &Lines) -> Edits;

const UP_TO_2024: &[Rewrite] = &[operands::open_blocks, branches::hold_through_else];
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
        if (migration.edits.values()).any(|text| text.contains(opaque::BOUND)) {
            let root = krate.root_file.canonicalize()?;
            let text = migration.read(&root)? + opaque::DEFINITION;
            migration.edits.insert(root, text);
        }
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

    /// The edits that need no suspect, and those that go by the offsets of the original text.
    fn move_up(&self, krate: &Crate, edition: Edition, migration: &mut Migration) -> Result<()> {
        let mut fixes: BTreeMap<PathBuf, Vec<Edit>> = BTreeMap::new();
        let mut temporaries: BTreeMap<PathBuf, Vec<_>> = BTreeMap::new();
        for finding in lints::findings(krate, edition, self.report)? {
            match finding {
                Finding::Fix { file, edit } => fixes.entry(file).or_default().push(edit),
                Finding::TailTemporary { file, line, bytes } => {
                    let lines = self.suspicion.files.get(&file);
                    if lines.is_some_and(|lines| lines.contain(line)) {
                        temporaries.entry(file).or_default().push(bytes);
                    }
                }
            }
        }
        for edits in fixes.values_mut() {
            // A macro body gets the same fix once for each of its expansions.
            *edits = edits.drain(..).unique().collect();
        }
        for (file, temporaries) in temporaries {
            let edits = parking::outlive_locals(&migration.read(&file)?, &temporaries);
            fixes.entry(file).or_default().extend(edits.0);
        }
        let cache = krate.cache()?.join(digest((edition, &fixes)));
        if let Ok(edits) = fs::read(&cache) {
            migration.edits = serde_json::from_slice(&edits)?;
            return Ok(());
        }
        for (file, edits) in fixes {
            migration.edit(&file, |_| Edits(edits))?;
        }
        if krate.edition < E2021 {
            for file in files::of(krate)? {
                if krate.edition == E2015 {
                    migration.edit(&file, older::anchor_paths)?;
                }
                migration.edit(&file, older::keep_meaning)?;
                migration.edit(&file, captures::capture_whole)?;
            }
        }
        write_whole(&cache, &serde_json::to_string(&migration.edits)?)
    }
}
