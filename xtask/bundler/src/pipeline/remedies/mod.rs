//! What to try next, given an objection.
//!
//! An exotic program gets a refusal and `--no-compare`, not another remedy.

mod by_name;
mod into_iter;
mod keep_named;
mod migrate;
mod other_edition;
mod put_back;
mod rewrite;
mod shrink;
mod suggestions;
mod temporaries;
mod unwrap_macros;

use anyhow::Result;

use super::attempt::Attempt;
use super::draft::Draft;
use super::objection::Objection;
use crate::model::edition::Texts;
use crate::model::progress::Progress;

/// The next attempt, if the remedy has a change to make.
type Next = Result<Option<Attempt>>;
type Remedy = fn(&Draft, &Objection) -> Next;

/// In the order in which they are asked: the most particular first.
const REMEDIES: &[(&str, Remedy)] = &[
    ("minifying", shrink::minify),
    (
        "emptying the library functions that are never called",
        shrink::empty,
    ),
    (
        "leaving out the code for other processors than x86-64",
        shrink::narrow,
    ),
    ("keeping what `.into_iter()` yields", into_iter::apply),
    ("taking rustc's suggestions", suggestions::apply),
    ("putting back what the errors name", put_back::apply),
    ("migrating older crates", migrate::apply),
    ("rewriting these functions for the edition", rewrite::apply),
    ("keeping temporaries alive", temporaries::apply),
    ("keeping what these functions name", keep_named::apply),
    ("keeping whatever is named", by_name::apply),
    ("unwrapping the blocks of macros", unwrap_macros::apply),
    ("trying the other edition", other_edition::apply),
];

pub fn first_that_applies<'j>(
    draft: &Draft<'j>,
    objection: &Objection,
) -> Result<Option<Draft<'j>>> {
    for &(name, remedy) in REMEDIES {
        let Some(attempt) = remedy(draft, objection)? else {
            continue;
        };
        let (job, next) = (draft.job, draft.next(attempt)?);
        if let Objection::TooLarge = objection {
            // Only its result tells whether a step saves anything.
            if next.printed.text.len() >= draft.printed.text.len() {
                continue;
            }
            let size = job.options.limit.measure(&draft.printed.text);
            (job.report)(Progress::Shrinking { how: name, size });
        }
        job.log(format!("  remedy: {name}"));
        return Ok(Some(next));
    }
    Ok(None)
}

/// The attempt of `draft` with the new `texts`, if there are any.
fn edited(draft: &Draft, texts: Texts) -> Next {
    let attempt = &draft.attempt;
    Ok(attempt.rewrites.with(texts).map(|it| attempt.rewritten(it)))
}

/// Whether `objection` leaves it open that the bundle is another program.
fn is_about_meaning(objection: &Objection) -> bool {
    matches!(
        objection,
        Objection::Rejected(_) | Objection::Differs(_) | Objection::Uncompared(_)
    )
}
