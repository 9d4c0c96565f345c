//! What to tell the user of an objection that no remedy removes.

use anyhow::{Result, anyhow};

use super::draft::Draft;
use super::objection::Objection;
use crate::check::explain;
use crate::model::refusal::{Error, OUR_FAULT};

impl Draft<'_> {
    pub fn refusal(&self, objection: Objection) -> Result<Error> {
        let (program, options) = (self.basis.program, self.job.options);
        Ok(match objection {
            Objection::TooLarge => explain::excess(program.graph, &self.printed, options.limit),
            Objection::Rejected(errors) => {
                let are_sound = self.basis.references.is_ok();
                explain::rejection(program, options, &self.origins(), &errors, are_sound)?
            }
            Objection::Differs(found) => explain::difference(program, options, &found[0]).into(),
            other => anyhow!("{other}; {OUR_FAULT}").into(),
        })
    }
}
