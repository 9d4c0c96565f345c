//! Trying bundles until one compiles to the code of Cargo's build.
//!
//! The first try is the smallest, and keeps closest to the source. What rustc then objects to
//! decides the next: pruning puts something back, or a function is rewritten for the edition.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::Comparison;
use super::draft::Draft;
use super::reading::Reading;
use crate::cargo::diagnostics;
use crate::check::editions::{
    check_step_to_2021, error_corrections, iteration_corrections, tail_corrections,
};
use crate::check::generate::BUNDLE_FILE;
use crate::check::reference::Reference;
use crate::check::rejection::Origins;
use crate::check::verdict::{Fault, Verdict};
use crate::check::{explain, lints};
use crate::model::migration::Suspect;
use crate::model::refusal::Error;
use crate::prune::{Kept, Live, Pruner};

/// What follows a try.
enum Next<'j> {
    Prune,
    Read(Box<Reading<'j>>),
    End(Result<Draft, Error>),
}

impl<'j> Reading<'j> {
    /// The smallest bundle that is the same program, or why there is none. One that is over the
    /// limit may be unfinished. This becomes the reading that the last try was made of.
    pub fn settle(&mut self) -> Result<Result<Draft, Error>> {
        loop {
            let builds = self.builds();
            let mut tries = Tries::new(self, &builds)?;
            *self = loop {
                match tries.next()? {
                    Next::Prune => {}
                    Next::Read(reading) => break *reading,
                    Next::End(end) => return Ok(end),
                }
            };
        }
    }

    /// The builds that a bundle has to match.
    fn builds(&self) -> Result<Vec<Reference<'j>>> {
        anyhow::ensure!(self.job.options.compare, "it was not asked for");
        let release = Reference::build(&self.program, self.job.options)?;
        // An emptied function must not be one that a judge without `-O` calls.
        let debug = self
            .job
            .may_empty
            .then(|| release.with_debug_assertions(&self.program));
        Ok([release].into_iter().chain(debug.transpose()?).collect())
    }
}

/// The tries at one reading.
struct Tries<'t, 'j> {
    reading: &'t Reading<'j>,
    builds: &'t Result<Vec<Reference<'t>>>,
    pruner: Pruner<'t, 'j>,
    kept: Kept,
    /// The bytes that keeping the lints quiet has turned out to take.
    spare: usize,
    /// Whether a try has failed for a reason that pruning cannot name.
    is_in_doubt: bool,
}

impl<'t, 'j> Tries<'t, 'j> {
    fn new(reading: &'t Reading<'j>, builds: &'t Result<Vec<Reference<'t>>>) -> Result<Self> {
        let program = &reading.program;
        let pruner = match builds {
            Ok(builds) => {
                let instances = builds.iter().flat_map(Reference::instances).collect_vec();
                let cfgs = builds
                    .iter()
                    .map(|build| build.cfgs(program))
                    .try_collect()?;
                Pruner::new(program, &instances, cfgs, reading.job.may_empty)
            }
            Err(_) => Pruner::new(program, &[], Vec::new(), false),
        };
        Ok(Self {
            reading,
            builds,
            pruner,
            kept: match builds {
                Ok(_) => Kept::default(),
                Err(_) => Kept::by_name(),
            },
            spare: 0,
            is_in_doubt: false,
        })
    }

    fn next(&mut self) -> Result<Next<'j>> {
        let (program, options) = (&self.reading.program, self.reading.job.options);
        let live = self.pruner.find_live(&self.kept)?;
        let mut draft = Draft::new(program, &live, options, self.spare)?;
        // Later tries only grow. Once in doubt, though, a refusal may be what there is to say.
        if !self.is_in_doubt && !options.limit.admits(&draft.printed.text) {
            return Ok(Next::End(Ok(draft)));
        }
        if let Some(next) =
            self.reading
                .correcting(iteration_corrections(program, &live, &draft.code, options)?)?
        {
            return Ok(Next::Read(next.into()));
        }
        let verdict = self.verdict(&draft.printed.text)?;
        let said = match verdict {
            Verdict::Same(said) => Some(said),
            Verdict::Unknown(_) if self.fall_back() => return Ok(Next::Prune),
            Verdict::Unknown(part) => {
                draft.comparison = match options.compare {
                    true => Comparison::Incomplete(part),
                    false => Comparison::Skipped,
                };
                None
            }
            Verdict::Wrong(fault) => return self.answer(&fault, &live, &draft),
        };
        check_step_to_2021(program, &live, &draft.printed, options)?;
        let bare = draft.printed.text.len();
        draft.silence(program, options, said)?;
        let can_be_minified = self.spare == 0 && !options.minify && draft.readable_size.is_none();
        if can_be_minified
            && !options.limit.admits(&draft.printed.text)
            && draft.printed.text.len() > bare
        {
            self.spare = draft.printed.text.len() - bare;
            return Ok(Next::Prune);
        }
        Ok(Next::End(Ok(draft)))
    }

    fn fall_back(&mut self) -> bool {
        !std::mem::replace(&mut self.kept.by_name, true)
    }

    /// The verdict of the first build that `text` does not match, or else of the release build.
    fn verdict(&self, text: &str) -> Result<Verdict> {
        let (program, options) = (&self.reading.program, self.reading.job.options);
        let builds = match self.builds {
            Ok(builds) => builds,
            // An older macro or a rewrite may be at fault, and then the bundle shows how.
            Err(error) => {
                let said = lints::findings(program.graph, program.edition, options, text, &[])?;
                let errors = diagnostics::parse(&said)
                    .filter(diagnostics::is_error)
                    .collect_vec();
                return Ok(match errors.is_empty() {
                    true => Verdict::Unknown(format!("any of it ({error:#})")),
                    false => Verdict::Wrong(Fault::Rejected(errors)),
                });
            }
        };
        let verdict = builds[0].verdict(program, text)?;
        for other in builds[1..]
            .iter()
            .filter(|_| matches!(verdict, Verdict::Same(_)))
        {
            if let wrong @ Verdict::Wrong(_) = other.verdict(program, text)? {
                return Ok(wrong);
            }
        }
        Ok(verdict)
    }

    /// What to try after a `fault`: the most particular remedy first, and names alone last.
    fn answer(&mut self, fault: &Fault, live: &Live, draft: &Draft) -> Result<Next<'j>> {
        let (program, options) = (&self.reading.program, self.reading.job.options);
        let place_at = |offset| draft.printed.place(program.sources, offset);
        let origins = Origins {
            file: Path::new(BUNDLE_FILE),
            place_at: &place_at,
        };
        if let Fault::Rejected(errors) = fault
            && let corrections = error_corrections(program, &draft.printed, errors)
            && let Some(next) = self.reading.correcting(corrections)?
        {
            return Ok(Next::Read(next.into()));
        }
        let suspects = match fault {
            Fault::Differs(found) => found
                .iter()
                .filter_map(|it| {
                    let function = it.culprit.place.clone()?;
                    let line = it.line.clone().unwrap_or_else(|| function.clone());
                    Some(Suspect { function, line })
                })
                .collect_vec(),
            Fault::Rejected(errors) => {
                let complaints = errors.iter().map(|it| origins.complaint(it)).collect_vec();
                if let Some(more) = self.pruner.restore(&self.kept, live, &complaints) {
                    self.kept = more;
                    return Ok(Next::Prune);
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
        if let Some(next) = self.reading.suspecting(suspects.clone())? {
            return Ok(Next::Read(next.into()));
        }
        let corrections = tail_corrections(program, &draft.code, &suspects, options)?;
        if let Some(next) = self.reading.correcting(corrections)? {
            return Ok(Next::Read(next.into()));
        }
        self.is_in_doubt = true;
        if let Some(more) = self.pruner.doubt(&self.kept, live, &places) {
            self.kept = more;
            return Ok(Next::Prune);
        }
        Ok(match self.fall_back() {
            true => Next::Prune,
            false => Next::End(Err(match fault {
                Fault::Differs(found) => explain::difference(program, options, &found[0]).into(),
                Fault::Rejected(errors) => {
                    explain::rejection(program, options, &origins, errors, self.builds.is_ok())?
                }
            })),
        })
    }
}
