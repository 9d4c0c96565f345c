//! From a Cargo target to the text of its bundle.

mod attempt;
mod draft;
mod job;
mod objection;
mod remedies;
#[cfg(test)]
mod sample;
mod settle;
#[cfg(test)]
mod tests;
mod verify;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use itertools::Itertools;

use self::job::Job;
use self::objection::Objection;
pub use self::verify::verify;
use crate::check::compile::{Compiler, JudgeBuild};
use crate::check::explain;
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::progress::{Progress, Report};
use crate::model::refusal::{Error, OUR_FAULT};
use crate::model::request::{Options, Target};
use crate::model::sources::Sources;
use crate::supply::{self, Supply};
use crate::{cargo, edition};

/// One source file that stands for a target and all its crates.
pub struct Bundle {
    file: File,
    sources: Sources,
    judge: JudgeBuild,
}

/// The draft that was accepted.
struct File {
    printed: Printed,
    edition: Edition,
    comparison: Comparison,
}

/// How a file's generated code compares with that of Cargo's build, given that it does not differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// Every function and constant from `main` down is the same.
    Same,
    /// This part could not be compared.
    Incomplete(String),
    /// The user asked for no comparison.
    Skipped,
}

impl Bundle {
    /// What to submit.
    pub fn text(&self) -> &str {
        &self.file.printed.text
    }

    /// The edition that it has to be compiled in.
    pub fn edition(&self) -> Edition {
        self.file.edition
    }

    /// How far it is known to be the same program.
    pub fn comparison(&self) -> &Comparison {
        &self.file.comparison
    }

    /// Compiles it in `folder` as its judge would, and returns the program.
    pub fn compile(
        &self,
        compiler: &Compiler,
        folder: &Path,
        report: Report,
    ) -> Result<PathBuf, Error> {
        let File {
            printed, edition, ..
        } = &self.file;
        Ok(compiler.compile(
            printed,
            &self.sources,
            *edition,
            &self.judge,
            folder,
            report,
        )?)
    }
}

/// The most readable bundle of `target` that `options` allow.
pub fn bundle(target: &Target, options: &Options, report: Report) -> Result<Bundle, Error> {
    let (mut graph, sources) = (cargo::resolve(target, report)?, Sources::default());
    let mut supply = Supply::choose(&mut graph, target, options, report);
    let file = supply
        .attempt(
            &mut graph,
            |graph| make(graph, &sources, options, report),
            |file| file.printed.text.clone(),
        )
        .map_err(|error| supply::advise(error, &graph, options, report))?;
    for warning in &file.printed.warnings {
        report(Progress::Warning(warning.clone()));
    }
    crate::check::processor::warn(&graph[BINARY], &file.printed, &sources, report)?;
    let judge = JudgeBuild {
        cfgs: options.cfgs.clone(),
        variables: options.variables.clone(),
        crates: supply.conclude(&graph, &file.printed),
    };
    Ok(Bundle {
        file,
        sources,
        judge,
    })
}

/// Runs the loop, and makes a file or a refusal of its outcome.
fn make(graph: &CrateGraph, sources: &Sources, options: &Options, report: Report) -> Result<File> {
    let job = Job::new(graph, sources, options, report);
    let (draft, objection) = settle::settle(&job, job.read_first()?)?;
    let (program, limit) = (draft.basis.program, options.limit);
    let is_right = matches!(
        objection,
        None | Some(Objection::Uncompared(_) | Objection::TooLarge)
    );
    if is_right && options.compare && draft.attempt.kept.by_name {
        let note = "the bundle keeps whatever is named, as a smaller one was not shown to be the same; `--verbose` says why";
        report(Progress::Note(note.into()));
    }
    let comparison = match objection {
        None => Comparison::Same,
        Some(Objection::Uncompared(part)) if options.compare => Comparison::Incomplete(part),
        Some(Objection::Uncompared(_)) => {
            let changes = draft
                .unseen_change()?
                .map(|it| format!("{}: {}", it.place, it.problem));
            let drops = edition::crosses_2024(program).then(|| {
"some code is of another edition than the bundle, and nothing has checked that it behaves the same".into()
});
            changes
                .into_iter()
                .chain(drops)
                .for_each(|it| report(Progress::Warning(it)));
            Comparison::Skipped
        }
        Some(Objection::TooLarge) => {
            let (size, shares) = (
                limit.measure(&draft.printed.text),
                shares(graph, &draft.printed),
            );
            return Err(Error::TooLarge {
                size,
                limit,
                shares,
            }
            .into());
        }
        Some(Objection::Rejected(errors)) => {
            let are_sound = draft.basis.references.is_ok();
            return Err(explain::rejection(
                program,
                options,
                &draft.origins(),
                &errors,
                are_sound,
            )?
            .into());
        }
        Some(Objection::Differs(found)) => {
            return Err(explain::difference(program, options, &found[0]).into());
        }
        Some(Objection::Changed(refusal)) => return Err(refusal.into()),
        Some(other) => return Err(anyhow!("{other}; {OUR_FAULT}")),
    };
    let (printed, edition) = (draft.printed, program.edition);
    Ok(File {
        printed,
        edition,
        comparison,
    })
}

/// What takes the room, largest first. A judge is sent two bytes for each line end.
fn shares(graph: &CrateGraph, printed: &Printed) -> Vec<(String, usize)> {
    let sent = |text: &str| text.len() + text.matches('\n').count();
    let of_crates = printed.extents.iter().map(|(krate, bytes)| {
        let role = if *krate == BINARY {
            " (the binary)"
        } else {
            ""
        };
        (
            format!("{}{role}", graph[*krate].name),
            sent(&printed.text[bytes.clone()]),
        )
    });
    let mut shares = of_crates.collect_vec();
    let rest = sent(&printed.text) - shares.iter().map(|(_, bytes)| bytes).sum::<usize>();
    shares.push(("the header and licence notices".into(), rest));
    shares.sort_by_key(|(_, bytes)| Reverse(*bytes));
    shares
}
