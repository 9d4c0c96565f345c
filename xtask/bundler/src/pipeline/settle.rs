//! The loop: build an attempt, check it, and let the first remedy that applies give the next.

use anyhow::Result;

use super::draft::Draft;
use super::job::Job;
use super::objection::Objection;
use super::remedies;
use crate::model::program::Program;

/// A draft, with the objection that no remedy could remove, if any.
pub type Outcome<'j> = (Draft<'j>, Option<Objection>);

pub fn settle<'j>(job: &'j Job<'j>, program: &'j Program<'j>) -> Result<Outcome<'j>> {
    let mut draft = Draft::first(job, program)?;
    // What to go back to if the later tries end in a refusal.
    let mut earlier = None;
    for number in 1.. {
        let size = job.options.limit.measure(&draft.printed.text);
        job.log(format!(
            "try {number}: edition {}, {size}",
            draft.attempt.edition
        ));
        let Some(objection) = draft.check()? else {
            break;
        };
        job.log(format!("  objection: {objection}"));
        // It could be handed over as it is, and the remedies only make it safer.
        let is_usable = matches!(objection, Objection::Uncompared(_)) && draft.attempt.kept.by_name;
        let Some(next) = remedies::first_that_applies(&draft, &objection)? else {
            return Ok(earlier
                .filter(|_| !is_usable)
                .unwrap_or((draft, Some(objection))));
        };
        // A refusal is about the edition that suits the crates best.
        if is_usable || (earlier.is_none() && next.attempt.edition != draft.attempt.edition) {
            earlier = Some((draft, Some(objection)));
        }
        draft = next;
    }
    Ok((draft, None))
}
