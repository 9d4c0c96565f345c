//! Comparing a file that someone else wrote, or changed, with Cargo's build.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::Comparison;
use super::attempt::Reading;
use super::job::Job;
use super::settle::settle;
use crate::cargo;
use crate::check::generate::BUNDLE_FILE;
use crate::check::rejection::Origins;
use crate::check::verdict::Verdict;
use crate::check::{explain, places};
use crate::model::graph::BINARY;
use crate::model::progress::Report;
use crate::model::refusal::Error;
use crate::model::request::{Options, Target};
use crate::model::size::Size;
use crate::model::sources::{Place, Sources};
use crate::supply::Supply;

const CHANGED: &str = "the file or the source has changed there; bundle it again";

/// Compares `text`, the contents of `file`, with Cargo's build of `target`. If it differs, that is
/// a refusal.
pub fn verify(
    target: &Target,
    options: &Options,
    file: &Path,
    text: &str,
    report: Report,
) -> Result<Comparison, Error> {
    let options = &Options {
        compare: true,
        limit: Size::Bytes(usize::MAX),
        ..options.clone()
    };
    let (mut graph, sources) = (cargo::resolve(target, report)?, Sources::default());
    Supply::choose(&mut graph, target, options, report).attempt(
        &mut graph,
        |graph| compare(&Job::new(graph, &sources, options, report), file, text),
        |_| text.into(),
    )
}

fn compare<'j>(job: &'j Job<'j>, file: &Path, text: &str) -> Result<Comparison> {
    let program = job.read(&Reading::default())?;
    let place_at = |offset| {
        let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n');
        Some(Place::new(file, 1 + breaks.count()))
    };
    let origins = Origins {
        file: Path::new(BUNDLE_FILE),
        place_at: Box::new(place_at),
    };
    let reference = job
        .reference(program, false)
        .map_err(|why| anyhow!("{why}"))?;
    match reference.verdict(program, text)? {
        Verdict::Same(_) => match own_bundle(job, text) {
            Some(own) if reference.differs_in_places(program, &own, text)? => {
                let problem = "it compiles to other code beside a `line!`, `column!`, `file!` or `module_path!`";
                let refusal = program.graph[BINARY].refuse(None, problem.into(), CHANGED);
                Err(refusal.into())
            }
            _ => Ok(Comparison::Same),
        },
        Verdict::Unknown(part) => Ok(Comparison::Incomplete(part)),
        Verdict::Differs(found) => {
            let mut refusal = explain::difference(program, job.options, &found[0]);
            refusal.advice = CHANGED.into();
            Err(refusal.into())
        }
        Verdict::Rejected(errors) => {
            Err(explain::rejection(program, job.options, &origins, &errors, false)?.into())
        }
    }
}

/// Only a right bundle shows what may stand beside a place, so one is made if `text` reports any.
fn own_bundle<'j>(job: &'j Job<'j>, text: &str) -> Option<String> {
    let outcome = places::are_reported_in(text).then(|| settle(job, &mut Vec::new()));
    let (draft, objection) = outcome?.ok()?;
    objection.is_none().then_some(draft.printed.text)
}
