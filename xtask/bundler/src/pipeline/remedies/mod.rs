//! What to try next, given an objection.
//!
//! An exotic program gets a refusal and `--no-compare`, not another remedy.

#[cfg(test)]
mod tests;

use anyhow::Result;

use self::Remedy::*;
use super::attempt::Attempt;
use super::draft::Draft;
use super::objection::Objection::{self, Differs, Rejected, TooLarge, Uncompared};
use crate::edition::Macros::{self, All, Own, Suspect};
use crate::edition::Rewrite::{IfLet, ImplTrait, IntoIter, Spelling, Tails};
use crate::edition::{self, fixes};
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::progress::Progress;
use crate::prune::Kept;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Minify,
    Empty,
    Narrow,
    /// Keeps the functions and impls that never run, but that rustc says it misses.
    PutBack,
    Migrate,
    Rewrite(edition::Rewrite),
    WriteOut(Macros),
    /// Has the functions that were objected to keep all that they name, whether it runs or not.
    KeepNamed,
    /// The same for all live code.
    KeepAllNamed,
    /// What cannot go from 2021 to 2024 may go the other way.
    OtherEdition,
}

/// The most particular come first, and those that cost the most bytes last.
const ORDER: &[Remedy] = &[
    Minify,
    Empty,
    Narrow,
    Rewrite(Spelling),
    PutBack,
    Migrate,
    Rewrite(IfLet),
    WriteOut(Suspect),
    Rewrite(ImplTrait),
    Rewrite(IntoIter),
    Rewrite(Tails),
    KeepNamed,
    KeepAllNamed,
    WriteOut(Own),
    WriteOut(All),
    OtherEdition,
];

/// The first remedy that makes a difference to `draft`, and the draft that it leads to.
pub fn first_that_applies<'j>(
    draft: &Draft<'j>,
    objection: &Objection,
) -> Result<Option<(Remedy, Draft<'j>)>> {
    let (job, old) = (draft.job, &draft.printed.text);
    for &remedy in ORDER {
        let attempt = remedy.apply(draft, objection)?;
        if attempt == draft.attempt {
            continue;
        }
        let next = Draft::new(job, attempt, Some(draft))?;
        // Only its result tells whether such a step does anything.
        match remedy {
            Minify | Empty | Narrow => {
                if next.printed.text.len() >= old.len() {
                    continue;
                }
                let (how, size) = (remedy.description(), job.options.limit.measure(old));
                (job.report)(Progress::Shrinking { how, size });
            }
            Rewrite(_) if next.printed.code() == draft.printed.code() => continue,
            _ => {}
        }
        return Ok(Some((remedy, next)));
    }
    Ok(None)
}

impl Remedy {
    /// The attempt of `draft`, with whatever change this remedy has for `objection`.
    fn apply(self, draft: &Draft, objection: &Objection) -> Result<Attempt> {
        let (job, bundled, mut next) = (draft.job, draft.bundled(), draft.attempt.clone());
        let (reading, kept) = (&mut next.reading, &draft.attempt.kept);
        let (pruner, live) = (&draft.basis.pruner, &draft.code.live);
        match (self, objection) {
            (Minify | Empty | Narrow, TooLarge) => {
                reading.is_narrowed |= self == Narrow;
                next.may_empty |= self != Minify;
                next.is_minified = true;
            }
            (PutBack, Rejected(errors)) => {
                next.kept = pruner.restore(kept, live, errors).unwrap_or(kept.clone());
            }
            (Migrate, Rejected(_) | Differs(_) | Uncompared(_)) => {
                (reading.migrations).complete(bundled, &|| job.announce_migration())?;
            }
            (Rewrite(Spelling), Rejected(errors))
                if errors.iter().all(|it| fixes(it).is_none()) => {}
            // These leave no trace in the code.
            (Rewrite(Spelling | ImplTrait), Differs(_) | Uncompared(_)) => {}
            (Rewrite(rewrite), Rejected(_) | Differs(_) | Uncompared(_)) => {
                next.rewrites.add(rewrite, draft.functions(objection));
            }
            (WriteOut(Own | All), Uncompared(_)) => {}
            (WriteOut(which), Rejected(_) | Differs(_) | Uncompared(_)) => {
                let (functions, is_blind) = (draft.functions(objection), draft.is_blind(objection));
                (reading.written_out).extend(bundled.choose(which, functions, is_blind));
            }
            (KeepNamed, Rejected(_) | Differs(_)) => {
                let doubted = pruner.doubt(kept, live, &draft.places(objection));
                next.kept = doubted.unwrap_or(kept.clone());
            }
            (KeepAllNamed, Rejected(_) | Differs(_) | Uncompared(_)) => next.kept = Kept::by_name(),
            // Where both are allowed, crates of both start in 2024.
            (OtherEdition, Rejected(_) | Differs(_))
                if bundled.program.edition == E2024
                    && bundled.program.crosses_2024()
                    && job.options.editions.contains(&E2021) =>
            {
                reading.edition = Some(E2021);
                reading.written_out.clear();
                next.rewrites = Default::default();
            }
            _ => {}
        }
        Ok(next)
    }

    pub fn description(self) -> &'static str {
        match self {
            Minify => "minifying",
            Empty => "emptying the library functions that are never called",
            Narrow => "leaving out the code for other processors than x86-64",
            Rewrite(Spelling) => "taking rustc's suggestions",
            PutBack => "putting back what the errors name",
            Migrate => "migrating older crates",
            Rewrite(IfLet) => "rewriting each `if let` of these functions",
            Rewrite(ImplTrait) => "naming the lifetimes in `impl Trait`",
            Rewrite(IntoIter) => "keeping what `.into_iter()` yields",
            Rewrite(Tails) => "keeping when a block's temporaries are dropped",
            WriteOut(Suspect) => "writing out the macros that may need a rewrite",
            WriteOut(Own) => "writing out your macros in these functions",
            WriteOut(All) => "writing out all macros in these functions",
            KeepNamed => "keeping what these functions name",
            KeepAllNamed => "keeping whatever is named",
            OtherEdition => "trying the other edition",
        }
    }
}
