//! Comparing a file that someone else wrote, or changed, with Cargo's build.

use std::path::Path;

use anyhow::Result;

use super::reading::Reading;
use super::{Comparison, Job};
use crate::cargo;
use crate::check::explain;
use crate::check::generate::BUNDLE_FILE;
use crate::check::reference::Reference;
use crate::check::rejection::Origins;
use crate::check::verdict::{Fault, Verdict};
use crate::model::progress::Report;
use crate::model::refusal::Error;
use crate::model::request::{Options, Target};
use crate::model::size::Size;
use crate::model::sources::{Place, Sources};
use crate::supply::Supply;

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
        limit: Size::Bytes(usize::MAX),
        ..options.clone()
    };
    let (mut graph, sources) = (cargo::resolve(target, report)?, Sources::default());
    Supply::choose(&mut graph, target, options, report).attempt(&mut graph, |graph| {
        compare(&Job::new(graph, &sources, options, report), file, text)
    })
}

fn compare(job: &Job, file: &Path, text: &str) -> Result<Comparison> {
    let mut reading = Reading::first(job, &job.options.editions)?;
    // Only making a bundle shows which rewrites the edition calls for. A file may be right even
    // where the bundler gives up.
    if reading
        .program
        .crates
        .keys()
        .any(|&id| job.graph[id].edition != reading.program.edition)
    {
        let _ = reading.settle();
    }
    let place_at = |offset| {
        let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n');
        Some(Place {
            file: file.into(),
            line: 1 + breaks.count(),
        })
    };
    let origins = Origins {
        file: Path::new(BUNDLE_FILE),
        place_at: &place_at,
    };
    let program = &reading.program;
    match Reference::build(program, job.options)?.verdict(program, text)? {
        Verdict::Same(_) => Ok(Comparison::Same),
        Verdict::Unknown(part) => Ok(Comparison::Incomplete(part)),
        Verdict::Wrong(Fault::Differs(found)) => {
            let mut refusal = explain::difference(program, job.options, &found[0]);
            refusal.advice = "the file or the source has changed there; bundle it again".into();
            Err(refusal.into())
        }
        Verdict::Wrong(Fault::Rejected(errors)) => {
            Err(explain::rejection(program, job.options, &origins, &errors, false)?.into())
        }
    }
}
