//! A program as it is read for one edition, and read again when rustc has objections.

use anyhow::Result;
use itertools::{Itertools, chain};

use super::Job;
use crate::model::edition::Edition;
use crate::model::migration::{Correction, Hindsight, Suspect};
use crate::model::program::Program;
use crate::read;

/// A macro whose uses need opposite corrections would go back and forth.
const MOST_CORRECTING_ROUNDS: usize = 6;

pub struct Reading<'j> {
    pub job: &'j Job<'j>,
    pub program: Program<'j>,
    /// What had to be rewritten for its edition.
    hindsight: Hindsight,
}

impl<'j> Reading<'j> {
    /// In the one of `editions` that suits its crates best.
    pub fn first(job: &'j Job<'j>, editions: &[Edition]) -> Result<Self> {
        Self::with(job, editions, Hindsight::default())
    }

    fn with(job: &'j Job<'j>, editions: &[Edition], hindsight: Hindsight) -> Result<Self> {
        let program = read::load(
            job.graph,
            job.sources,
            editions,
            &job.platforms,
            &hindsight,
            job.report,
        )?;
        Ok(Self {
            job,
            program,
            hindsight,
        })
    }

    /// Whether edition 2024's changes lie between one of the crates and the bundle.
    pub fn crosses_2024(&self) -> bool {
        let is_new = |edition| edition >= Edition::E2024;
        let mut crates = self
            .program
            .crates
            .keys()
            .map(|&id| &self.program.graph[id]);
        crates.any(|it| !it.is_proc_macro && is_new(it.edition) != is_new(self.program.edition))
    }

    /// The program with `more` functions rewritten for its edition, if that changes any.
    pub fn suspecting(&self, more: Vec<Suspect>) -> Result<Option<Self>> {
        let mut hindsight = self.hindsight.clone();
        hindsight.suspects = chain(hindsight.suspects, more).unique().collect();
        if hindsight.suspects.len() == self.hindsight.suspects.len() || !self.crosses_2024() {
            return Ok(None);
        }
        self.again(hindsight)
    }

    /// The program with `corrections` made, if that changes it.
    pub fn correcting(&self, corrections: Vec<Correction>) -> Result<Option<Self>> {
        if corrections.is_empty() || self.hindsight.corrections.len() == MOST_CORRECTING_ROUNDS {
            return Ok(None);
        }
        let mut hindsight = self.hindsight.clone();
        hindsight.corrections.push(corrections);
        self.again(hindsight)
    }

    fn again(&self, hindsight: Hindsight) -> Result<Option<Self>> {
        let new = Self::with(self.job, &[self.program.edition], hindsight)?;
        let [old_edits, new_edits] =
            [self, &new].map(|it| it.program.crates.values().map(|it| &it.migration.edits));
        let is_changed = !old_edits.eq(new_edits);
        Ok(is_changed.then_some(new))
    }
}
