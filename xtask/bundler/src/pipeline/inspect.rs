//! Checking a draft.

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::Diagnostic;

use super::draft::Draft;
use super::objection::Objection;
use crate::cargo::diagnostics;
use crate::check::lints;
use crate::check::verdict::Verdict;
use crate::model::refusal::WAY_OUT;

impl Draft<'_> {
    /// The first objection, the cheapest checks first. Once rustc accepts the draft, its header
    /// allows the lints that fire in it.
    pub fn check(&mut self) -> Result<Option<Objection>> {
        let options = self.job.options;
        // Names are the last resort, and if they fail too, that says more than the size.
        let is_last_resort = self.attempt.kept.by_name && self.basis.references.is_ok();
        if !is_last_resort && !options.limit.admits(&self.printed.text) {
            return Ok(Some(Objection::TooLarge));
        }
        let (said, uncompared) = match self.verdict()? {
            Verdict::Same(said) => (said, None),
            Verdict::Unknown(part) => (self.findings()?, Some(Objection::Uncompared(part))),
            Verdict::Rejected(errors) => return Ok(Some(Objection::Rejected(errors))),
            Verdict::Differs(found) => return Ok(Some(Objection::Differs(found))),
        };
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
            // Code for the judge alone may be why there are none, and then the bundle shows how.
            Err(why) => {
                let mut errors = self.findings()?;
                errors.retain(diagnostics::is_error);
                return Ok(match errors.is_empty() {
                    true => Verdict::Unknown(format!("any of it ({why})")),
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
        (self.bundled()).findings(self.printed.edition, &self.printed.text, &[])
    }
}
