//! Trying bundles until one compiles to the code of Cargo's build.
//!
//! The first try is the smallest, and keeps closest to the source. What rustc then objects to
//! decides the next: pruning puts something back, or a function is rewritten for the edition.

use std::path::Path;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::Comparison;
use super::draft::Draft;
use crate::cargo::diagnostics;
use crate::check::compile::Compiler;
use crate::check::editions::{
    check_step_to_2021, iteration_corrections, spelling_corrections, tail_corrections,
};
use crate::check::generate::BUNDLE_FILE;
use crate::check::lints;
use crate::check::reference::Reference;
use crate::check::rejection::Origins;
use crate::check::verdict::{Mismatch, Verdict};
use crate::emit::relocate::relocate;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::migration::{Correction, Hindsight, Suspect};
use crate::model::platforms::Platforms;
use crate::model::program::Program;
use crate::model::progress::Report;
use crate::model::refusal::Error;
use crate::model::request::Options;
use crate::model::sources::{Place, Sources};
use crate::prune::Pruner;
use crate::read;

/// A macro whose uses need opposite corrections would go back and forth.
const MOST_CORRECTING_ROUNDS: usize = 6;

pub struct Job<'j> {
    pub graph: &'j CrateGraph,
    pub sources: &'j Sources,
    pub options: &'j Options,
    pub platforms: Platforms,
    /// Whether functions that never run may lose their bodies.
    pub may_empty: bool,
    pub report: Report<'j>,
}

/// A program, and what in it had to be rewritten for its edition.
struct Reading<'j> {
    program: Program<'j>,
    hindsight: Hindsight,
}

/// How the tries at one reading end.
enum End<'j> {
    Done(Draft),
    Reread(Reading<'j>),
    Failed(Error),
}

impl<'j> Job<'j> {
    pub fn new(
        graph: &'j CrateGraph,
        sources: &'j Sources,
        options: &'j Options,
        report: Report<'j>,
    ) -> Self {
        let platforms = Platforms::all(&options.open_cfgs, &options.open_variables);
        Self {
            graph,
            sources,
            options,
            platforms,
            may_empty: false,
            report,
        }
    }

    /// The smallest bundle that is the same program. One over the limit may be unfinished.
    pub fn draft(&self) -> Result<Draft> {
        let first = self.read(&self.options.editions, Hindsight::default())?;
        let edition = first.program.edition;
        let is_mixed = crosses_2024(&first.program);
        let error = match self.settle(first)? {
            Ok(draft) => return Ok(draft),
            Err(error) => error,
        };
        // What cannot be rewritten for one edition may go the other way.
        let mut others = self
            .options
            .editions
            .iter()
            .filter(|&&other| is_mixed && other != edition && other >= Edition::E2021);
        let other = others
            .next()
            .map(|&other| self.settle(self.read(&[other], Hindsight::default())?));
        match other {
            Some(Ok(Ok(draft))) => Ok(draft),
            _ => Err(error.into()),
        }
    }

    /// Compares `text`, the contents of `file`, with the program.
    pub fn verify(&self, file: &Path, text: &str) -> Result<Comparison> {
        let place_at = |offset| {
            let line = 1 + text
                .bytes()
                .take(offset)
                .filter(|&byte| byte == b'\n')
                .count();
            Some(Place {
                file: file.into(),
                line,
            })
        };
        let origins = Origins {
            file: Path::new(BUNDLE_FILE),
            place_at: &place_at,
        };
        let mut reading = self.read(&self.options.editions, Hindsight::default())?;
        let live = Pruner::by_name(&reading.program).find_live()?;
        let code = relocate(&reading.program, &live)?;
        let corrections = iteration_corrections(&reading.program, &live, &code, self.options)?;
        reading = self.correct(&reading, corrections)?.unwrap_or(reading);
        loop {
            let program = &reading.program;
            let verdict = Reference::build(program, self.options)?.verdict(program, text)?;
            let suspects = match &verdict {
                Verdict::Same(_) => return Ok(Comparison::Same),
                Verdict::Unknown(part) => return Ok(Comparison::Incomplete(part.clone())),
                Verdict::Differs(found) => found.iter().filter_map(Mismatch::suspect).collect(),
                Verdict::Rejected(_) => Vec::new(),
            };
            match self.reread(&reading, suspects)? {
                Some(next) => reading = next,
                None => return Err(failure(program, &verdict, &origins)?.into()),
            }
        }
    }

    fn read(&self, editions: &[Edition], hindsight: Hindsight) -> Result<Reading<'j>> {
        let program = read::load(
            self.graph,
            self.sources,
            editions,
            &self.platforms,
            &hindsight,
            self.report,
        )?;
        Ok(Reading { program, hindsight })
    }

    /// The program with `more` functions rewritten for its edition, if that changes any.
    fn reread(&self, old: &Reading, more: Vec<Suspect>) -> Result<Option<Reading<'j>>> {
        let mut hindsight = old.hindsight.clone();
        hindsight.suspects = chain(hindsight.suspects, more).unique().collect();
        if hindsight.suspects.len() == old.hindsight.suspects.len() || !crosses_2024(&old.program) {
            return Ok(None);
        }
        self.read_again(old, hindsight)
    }

    /// The program with `corrections` made, if that changes it.
    fn correct(&self, old: &Reading, corrections: Vec<Correction>) -> Result<Option<Reading<'j>>> {
        let mut hindsight = old.hindsight.clone();
        let is_stuck = hindsight.corrections.len() == MOST_CORRECTING_ROUNDS;
        if corrections.is_empty() || is_stuck {
            return Ok(None);
        }
        hindsight.corrections.push(corrections);
        self.read_again(old, hindsight)
    }

    fn read_again(&self, old: &Reading, hindsight: Hindsight) -> Result<Option<Reading<'j>>> {
        let new = self.read(&[old.program.edition], hindsight)?;
        let [old_edits, new_edits] =
            [old, &new].map(|it| it.program.crates.values().map(|it| &it.migration.edits));
        let is_changed = !old_edits.eq(new_edits);
        Ok(is_changed.then_some(new))
    }

    fn settle(&self, mut reading: Reading<'j>) -> Result<Result<Draft, Error>> {
        loop {
            match self.try_all(&reading)? {
                End::Done(draft) => return Ok(Ok(draft)),
                End::Reread(next) => reading = next,
                End::Failed(error) => return Ok(Err(error)),
            }
        }
    }

    fn try_all(&self, reading: &Reading) -> Result<End<'j>> {
        let (program, options) = (&reading.program, self.options);
        let reference = Reference::build(program, options);
        let mut pruner = match &reference {
            Ok(reference) if self.may_empty => {
                let mut instances = reference.instances();
                instances.extend(reference.with_debug_assertions(program)?.instances());
                Pruner::new(program, &instances, reference.cfgs(program)?).emptying()
            }
            Ok(reference) => Pruner::new(program, &reference.instances(), reference.cfgs(program)?),
            Err(_) => Pruner::by_name(program),
        };
        let (mut spare, mut is_in_doubt) = (0, false);
        loop {
            let live = pruner.find_live()?;
            let mut draft = Draft::new(program, &live, options, spare)?;
            // Later tries only grow. Once in doubt, though, a refusal may be what there is to say.
            if !is_in_doubt && !options.limit.admits(&draft.printed.text) {
                return Ok(End::Done(draft));
            }
            let corrections = iteration_corrections(program, &live, &draft.code, options)?;
            if let Some(next) = self.correct(reading, corrections)? {
                return Ok(End::Reread(next));
            }
            let verdict = match &reference {
                Ok(reference) => reference.verdict(program, &draft.printed.text)?,
                // An older macro or a rewrite may be at fault, and then the bundle shows how.
                Err(error) => {
                    let text = &draft.printed.text;
                    let said = lints::findings(self.graph, program.edition, options, text, &[])?;
                    let errors = diagnostics::parse(&said).filter(diagnostics::is_error);
                    let errors = errors.collect_vec();
                    match errors.is_empty() {
                        true => Verdict::Unknown(format!("any of it ({error:#})")),
                        false => Verdict::Rejected(errors),
                    }
                }
            };
            let place_at = |offset| draft.printed.place(self.sources, offset);
            let origins = Origins {
                file: Path::new(BUNDLE_FILE),
                place_at: &place_at,
            };
            let suspects = match verdict {
                Verdict::Unknown(_) if pruner.fall_back() => continue,
                Verdict::Unknown(part) => {
                    check_step_to_2021(program, &live, &draft.printed, options)?;
                    draft.comparison = Comparison::Incomplete(part);
                    draft.silence(program, options, None)?;
                    return Ok(End::Done(draft));
                }
                Verdict::Same(said) => {
                    check_step_to_2021(program, &live, &draft.printed, options)?;
                    let bare = draft.printed.text.len();
                    draft.silence(program, options, Some(said))?;
                    let is_pushed_over = spare == 0
                        && !options.minify
                        && draft.readable_size.is_none()
                        && !options.limit.admits(&draft.printed.text);
                    if !is_pushed_over {
                        return Ok(End::Done(draft));
                    }
                    spare = draft.printed.text.len() - bare;
                    continue;
                }
                Verdict::Differs(ref found) => {
                    let corrections = tail_corrections(program, &draft.code, options)?;
                    if let Some(next) = self.correct(reading, corrections)? {
                        return Ok(End::Reread(next));
                    }
                    found.iter().filter_map(Mismatch::suspect).collect_vec()
                }
                Verdict::Rejected(ref errors) => {
                    let corrections = spelling_corrections(program, &draft.printed, errors);
                    if let Some(next) = self.correct(reading, corrections)? {
                        return Ok(End::Reread(next));
                    }
                    let complaints = errors.iter().map(|it| origins.complaint(it)).collect_vec();
                    if pruner.restore(&live, &complaints) {
                        continue;
                    }
                    let places = complaints.into_iter().flat_map(|it| it.places);
                    places
                        .map(|line| Suspect {
                            function: line.clone(),
                            line,
                        })
                        .collect()
                }
            };
            let places = suspects.iter().map(|it| it.function.clone()).collect_vec();
            if let Some(next) = self.reread(reading, suspects)? {
                return Ok(End::Reread(next));
            }
            is_in_doubt = true;
            if !pruner.doubt(&live, &places) && !pruner.fall_back() {
                return Ok(End::Failed(failure(program, &verdict, &origins)?));
            }
        }
    }
}

/// Whether edition 2024's changes lie between one of the crates and the bundle.
fn crosses_2024(program: &Program) -> bool {
    let is_new = |edition| edition >= Edition::E2024;
    let mut crates = program.crates.keys().map(|&id| &program.graph[id]);
    crates.any(|krate| !krate.is_proc_macro && is_new(krate.edition) != is_new(program.edition))
}

/// What to tell the user of a text that differs or is rejected.
fn failure(program: &Program, verdict: &Verdict, origins: &Origins) -> Result<Error> {
    let Verdict::Rejected(errors) = verdict else {
        let Verdict::Differs(found) = verdict else {
            unreachable!("the other verdicts give a bundle");
        };
        return Ok(found[0].refusal(program).into());
    };
    let call = &program.graph[BINARY].invocation;
    let advice = errors
        .iter()
        .find_map(|error| origins.advice(program, error));
    let mut shown = origins.shown(errors);
    shown.extend(advice.map(|advice| format!("  help: {advice}")));
    Ok(Error::Rejected {
        compiler: Compiler::new(call.rustc.clone(), call.folder.clone())?
            .version()
            .into(),
        edition: program.edition,
        errors: shown,
    })
}
