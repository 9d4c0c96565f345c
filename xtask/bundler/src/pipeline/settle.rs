//! The loop: build an attempt, check it, and let the first remedy that applies give the next.

use std::cmp;

use anyhow::Result;

use super::attempt::Attempt;
use super::draft::Draft;
use super::job::Job;
use super::objection::Objection;
use super::remedies::{self, Remedy};

/// Each remedy only adds to an attempt, but one may find more to add for a long time.
const MOST_TRIES: usize = 100;

/// The draft that nothing speaks against, or else the nearest one and its objection.
pub type Outcome<'j> = (Draft<'j>, Option<Objection>);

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

/// Adds to `remedies` each that it tries.
pub fn settle<'j>(job: &'j Job<'j>, remedies: &mut Vec<Remedy>) -> Result<Outcome<'j>> {
    let first = Draft::new(job, Attempt::default(), None)?;
    let best_edition = first.printed.edition;
    let (mut next, mut nearest) = (Some(first), None);
    while let Some(mut draft) = next.take() {
        let edition = draft.printed.edition;
        let size = job.options.limit.measure(&draft.printed.text);
        job.log(format!("try: edition {edition}, {size}"));
        let Some(objection) = draft.check()? else {
            return Ok((draft, None));
        };
        job.log(format!("  objection: {objection}"));
        if remedies.len() + 1 < MOST_TRIES
            && let Some((remedy, remedied)) = remedies::first_that_applies(&draft, &objection)?
        {
            job.log(format!("  remedy: {}", remedy.description()));
            remedies.push(remedy);
            next = Some(remedied);
        }

        let nearness = match objection {
            Objection::Uncompared(_) if draft.attempt.kept.by_name => Nearness::Usable,
            Objection::TooLarge if next.is_none() => Nearness::OnlyTooLarge,
            Objection::Differs(_) => Nearness::Compiles,
            _ => Nearness::Broken,
        };
        let tried = ((nearness, edition == best_edition), draft, objection);
        nearest = cmp::max_by_key(nearest, Some(tried), |it| it.as_ref().map(|it| it.0));
    }
    let (_, draft, objection) = nearest.expect("there was a try");
    Ok((draft, Some(objection)))
}
