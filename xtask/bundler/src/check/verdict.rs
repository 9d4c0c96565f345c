//! Whether a text compiles to the code of Cargo's build.

use std::rc::Rc;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::{Itertools, chain};

pub use super::compare::Mismatch;
use super::compare::mismatches;
use super::generate::{Outcome, Source, lint_flags};
use super::places;
use super::reference::Reference;
use crate::cargo::diagnostics;
use crate::ir::Listing;
use crate::model::graph::{BINARY, CrateId};
use crate::model::program::Program;
use crate::model::sources::Place;

pub enum Verdict {
    /// The same code, in which rustc's lints found this.
    Same(Vec<Diagnostic>),
    /// Nothing was found to differ, but this could not be compared.
    Unknown(String),

    /// Its code differs, at least at one point.
    Differs(Vec<Mismatch>),
    /// It has these errors.
    Rejected(Vec<Diagnostic>),
}

impl Reference<'_> {
    /// The verdict on `text`, a file of the program's edition.
    pub fn verdict(&self, program: &Program, text: &str) -> Result<Verdict> {
        self.verdict_beside(&self.listing, program, text)
    }

    /// Whether `text` differs from the `right` bundle in a constant that is made from a place.
    /// Beside Cargo's build, all of such a constant is forgiven.
    pub fn differs_in_places(&self, program: &Program, right: &str, text: &str) -> Result<bool> {
        let Some(text) = places::pinned(text) else {
            return Ok(false);
        };
        let right = places::pinned(right).unwrap_or(right.into());
        let (Some(right), _) = self.generate(program, &Source::moved(&right))? else {
            return Ok(false);
        };
        let verdict = self.verdict_beside(&right, program, &text)?;
        let is_constant = |mismatch: &Mismatch| mismatch.literal.is_some();
        Ok(matches!(verdict, Verdict::Differs(found) if found.iter().any(is_constant)))
    }

    fn verdict_beside(&self, original: &Listing, program: &Program, text: &str) -> Result<Verdict> {
        let (bundle, mut said) = self.generate(program, &Source::new(text))?;
        let Some(bundle) = bundle else {
            said.retain(diagnostics::is_error);
            return Ok(Verdict::Rejected(said));
        };
        let is_own = |place: &Place| program.crate_at(place).is_some();
        let mut found = mismatches(original, &bundle, &self.names, is_own);
        if found.iter().any(|mismatch| mismatch.literal.is_some()) {
            if let (Some(moved), _) = self.generate(program, &Source::moved(text))? {
                let changes = mismatches(&moved, &bundle, &self.names, |_| false);
                places::forgive(&mut found, changes);
            } else if found.iter().all(|mismatch| mismatch.literal.is_some()) {
                let paths = found.iter().map(|mismatch| &mismatch.culprit.path);
                let paths = paths.unique().join("`, `");
                return Ok(Verdict::Unknown(format!("`{paths}`")));
            }
        }
        Ok(if !found.is_empty() {
            Verdict::Differs(found)
        } else if original.assembly() != bundle.assembly() {
            Verdict::Unknown("its `global_asm!`".into())
        } else {
            Verdict::Same(said)
        })
    }

    fn generate(&self, program: &Program, source: &Source) -> Result<Outcome<Listing>> {
        let graph = program.graph;
        let mut rustc = self.settings.rustc(&graph[BINARY]);
        (self.settings.options).answer(program.open_variables.borrow().iter(), &mut rustc);
        rustc.args(lint_flags(&graph[BINARY])?);
        rustc.args(["--edition", program.edition.year()]);
        let by_name = |id: CrateId| (graph[id].name.clone(), id);
        let supplied = graph.supplied().into_iter().map(by_name);
        let supplied = self.link(program, &supplied.collect(), &mut rustc);
        let (code, diagnostics) = source.generate(rustc, &graph[BINARY])?;
        let listing = code.map(|module| Listing(chain([Rc::new(module)], supplied).collect()));
        Ok((listing, diagnostics))
    }
}
