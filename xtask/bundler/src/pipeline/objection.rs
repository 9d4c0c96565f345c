//! Checking a draft: what, if anything, speaks against handing it to the user.

use std::fmt;

use anyhow::{Context, Result, anyhow};
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use super::draft::Draft;
use crate::cargo::diagnostics;
use crate::check::rejection::Origins;
use crate::check::verdict::{Mismatch, Verdict};
use crate::check::{explain, lints};
use crate::edition::Functions;
use crate::model::edition::{Edition, Texts};
use crate::model::refusal::{Error, OUR_FAULT, Refusal, WAY_OUT};
use crate::model::sources::Place;

pub enum Objection {
    TooLarge,
    /// It has code from before edition 2021 that is still as it was written.
    Unmigrated,
    /// An `.into_iter()` would yield something else, unless the files read like this.
    Iteration(Texts),
    /// rustc has these errors.
    Rejected(Vec<Diagnostic>),
    /// Its code is not that of Cargo's build.
    Differs(Vec<Mismatch>),
    /// Its edition changes it in a way that the comparison cannot see.
    Changed(Refusal),
    /// Nothing is known to be wrong, but this part was not compared.
    Uncompared(String),
}

impl Draft<'_> {
    /// The first objection, the cheapest checks first. Once rustc accepts the draft, its header
    /// allows the lints that fire in it.
    pub fn check(&mut self) -> Result<Option<Objection>> {
        let (options, bundled) = (self.job.options, self.bundled());
        // Names are the last resort, and if they fail too, that says more than the size.
        let is_last_resort = self.attempt.kept.by_name && self.basis.references.is_ok();
        if !is_last_resort && !options.limit.admits(&self.printed.text) {
            return Ok(Some(Objection::TooLarge));
        }
        if bundled.awaits_migration() {
            return Ok(Some(Objection::Unmigrated));
        }
        let texts = bundled.keep_iteration()?;
        if !texts.is_empty() {
            return Ok(Some(Objection::Iteration(texts)));
        }
        let (said, uncompared) = match self.verdict()? {
            Verdict::Same(said) if self.attempt.edition >= Edition::E2021 => (said, None),
            // It was compared as 2021 code.
            Verdict::Same(_) => (self.findings()?, None),
            Verdict::Unknown(part) => (self.findings()?, Some(Objection::Uncompared(part))),
            Verdict::Rejected(errors) => return Ok(Some(Objection::Rejected(errors))),
            Verdict::Differs(found) => return Ok(Some(Objection::Differs(found))),
        };
        if options.compare
            && let Some(refusal) = self.unseen_change()?
        {
            return Ok(Some(Objection::Changed(refusal)));
        }
        lints::silence(self.basis.program.graph, said, &mut self.printed)?;
        Ok(match options.limit.admits(&self.printed.text) {
            true => uncompared,
            false => Some(Objection::TooLarge),
        })
    }

    /// The verdict of the first reference that it does not match, or else of the release build.
    fn verdict(&self) -> Result<Verdict> {
        let references = match &self.basis.references {
            Ok(references) => references,
            // An older macro or a rewrite may be why there are none, and then the bundle shows how.
            Err(why) => {
                let mut errors = self.findings()?;
                errors.retain(diagnostics::is_error);
                return Ok(match errors.is_empty() {
                    true => Verdict::Unknown(format!("any of it ({why:#})")),
                    false => Verdict::Rejected(errors),
                });
            }
        };
        let mut verdicts = references.iter().map(|reference| {
            let verdict = reference.verdict(self.basis.program, &self.printed.text);
            verdict.with_context(|| format!("the bundler's comparison has failed ({WAY_OUT})"))
        });
        let release = verdicts.next().expect("there is a release build")?;
        let debug = matches!(release, Verdict::Same(_)).then(|| verdicts.next());
        Ok(match debug.flatten().transpose()? {
            Some(wrong @ (Verdict::Differs(_) | Verdict::Rejected(_))) => wrong,
            _ => release,
        })
    }

    /// What rustc says of it in its own edition.
    fn findings(&self) -> Result<Vec<Diagnostic>> {
        (self.bundled()).findings(self.attempt.edition, &self.printed.text, &[])
    }

    pub fn unseen_change(&self) -> Result<Option<Refusal>> {
        let change = self.bundled().change_at_2021()?;
        Ok(change.or_else(|| self.bundled().stringified_edit(self.unedited)))
    }

    /// What to tell the user of an `objection` that no remedy removes.
    pub fn refusal(&self, objection: Objection) -> Result<Error> {
        let (program, options) = (self.basis.program, self.job.options);
        Ok(match objection {
            Objection::TooLarge => explain::excess(program.graph, &self.printed, options.limit),
            Objection::Rejected(errors) => {
                let are_sound = self.basis.references.is_ok();
                explain::rejection(program, options, &self.origins(), &errors, are_sound)?
            }
            Objection::Differs(found) => explain::difference(program, options, &found[0]).into(),
            Objection::Changed(refusal) => refusal.into(),
            other => anyhow!("{other}; {OUR_FAULT}").into(),
        })
    }

    fn origins(&self) -> Origins<'_> {
        Origins::of(&self.printed, self.basis.program.sources)
    }

    /// Where the code that `objection` is about was written: the place of each error and the macro
    /// calls that led there, or the head of each function that differs.
    pub fn places(&self, objection: &Objection) -> Vec<Place> {
        let of_error = |error| self.origins().places(error);
        let of_function = |mismatch: &Mismatch| mismatch.culprit.place.clone();
        match objection {
            Objection::Rejected(errors) => errors.iter().flat_map(of_error).collect(),
            Objection::Differs(found) => found.iter().filter_map(of_function).collect(),
            _ => Vec::new(),
        }
    }

    /// The functions that the edition may have to be blamed for. With no comparison to say which,
    /// they are all of the user's.
    pub fn functions(&self, objection: &Objection) -> Result<&Functions> {
        if let Some(known) = self.functions.get() {
            return Ok(known);
        }
        let (program, mut places) = (self.basis.program, self.places(objection));
        if let Objection::Differs(found) = objection {
            places.extend(found.iter().filter_map(|it| it.line.clone()));
        }
        let is_blind =
            matches!(objection, Objection::Uncompared(_)) && self.basis.references.is_err();
        let functions = Functions::at(self.bundled(), |place| {
            places.contains(place)
                || (is_blind && program.crate_at(place).is_some_and(|it| !it.is_published))
        })?;
        Ok(self.functions.get_or_init(|| functions))
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "it is over the size limit"),
            Self::Unmigrated => write!(f, "it has code of an edition before 2021"),
            Self::Iteration(_) => write!(f, "an `.into_iter()` would change its meaning"),
            Self::Rejected(errors) => {
                let messages = errors.iter().map(|error| &error.message).unique();
                write!(f, "rustc says: {}", messages.take(3).format("; "))
            }
            Self::Differs(found) => {
                let paths = found.iter().map(|it| &it.culprit.path).unique();
                write!(f, "the code of `{}` differs", paths.take(3).format("`, `"))
            }
            Self::Changed(refusal) => write!(f, "{}", refusal.problem),
            Self::Uncompared(part) => write!(f, "cannot compare {part}"),
        }
    }
}
