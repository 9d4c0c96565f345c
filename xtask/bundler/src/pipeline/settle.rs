//! The loop: build an attempt, check it, and let the first remedy that applies give the next.

use std::cmp;

use anyhow::Result;

use super::draft::Draft;
use super::job::Job;
use super::objection::Objection;
use super::remedies;
use crate::model::program::Program;

/// How near a draft with an objection came. A remedy can make things worse, so if none leads to a
/// bundle, the outcome is the nearest draft and not the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Broken,
    /// `--no-compare` would give a bundle.
    Compiles,
    OnlyTooLarge,
    /// It can be handed over, and further remedies only make it safer.
    Usable,
}

/// The draft that nothing speaks against, or else the nearest one and its objection.
pub fn settle<'j>(
    job: &'j Job<'j>,
    program: &'j Program<'j>,
) -> Result<(Draft<'j>, Option<Objection>)> {
    let (mut next, mut nearest) = (Some(Draft::first(job, program)?), None);
    while let Some(mut draft) = next {
        let edition = draft.attempt.edition;
        let size = job.options.limit.measure(&draft.printed.text);
        job.log(format!("try: edition {edition}, {size}"));
        let Some(objection) = draft.check()? else {
            return Ok((draft, None));
        };
        job.log(format!("  objection: {objection}"));
        next = remedies::first_that_applies(&draft, &objection)?;

        let nearness = match objection {
            Objection::Uncompared(_) if draft.attempt.kept.by_name => Nearness::Usable,
            Objection::TooLarge if next.is_none() => Nearness::OnlyTooLarge,
            Objection::Differs(_) | Objection::Changed(_) => Nearness::Compiles,
            _ => Nearness::Broken,
        };
        let tried = ((nearness, edition == program.edition), draft, objection);
        nearest = cmp::max_by_key(nearest, Some(tried), |it| it.as_ref().map(|it| it.0));
    }
    let (_, draft, objection) = nearest.expect("there was a try");
    Ok((draft, Some(objection)))
}
