//! From a Cargo target to the text of its bundle.

mod attempt;
mod blame;
mod draft;
mod inspect;
mod job;
mod objection;
mod refuse;
mod remedies;
#[cfg(test)]
mod sample;
mod settle;
#[cfg(test)]
mod tests;
mod verify;

use std::path::{Path, PathBuf};

use anyhow::Result;

use self::job::Job;
use self::objection::Objection::{TooLarge, Uncompared};
use self::settle::{Outcome, settle};
pub use self::verify::verify;
use crate::cargo;
use crate::check::compile::{Compiler, JudgeBuild};
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{Options, Target};
use crate::model::sources::Sources;
use crate::supply::{self, Supply};

const BUILD_FOR_X86: &str = "code for x86-64 is pruned only in a build for it; add a target such as \
    x86_64-apple-darwin with rustup, and name it in CARGO_BUILD_TARGET";
const BY_NAME: &str = "the bundle keeps whatever is named, as a smaller one was not shown to be the same; `--verbose` says why";
const MIXED_EDITIONS: &str = "some code is of another edition than the bundle, and nothing has checked that it behaves the same";

/// One source file that stands for a target and all its crates.
pub struct Bundle {
    printed: Printed,
    comparison: Comparison,
    sources: Sources,
    judge: JudgeBuild,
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
        &self.printed.text
    }

    /// The edition that it has to be compiled in.
    pub fn edition(&self) -> Edition {
        self.printed.edition
    }

    /// How far it is known to be the same program.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    /// Compiles it in `folder` as its judge would, and returns the program.
    pub fn compile(
        &self,
        compiler: &Compiler,
        folder: &Path,
        report: Report,
    ) -> Result<PathBuf, Error> {
        Ok(compiler.compile(&self.printed, &self.sources, &self.judge, folder, report)?)
    }
}

/// The most readable bundle of `target` that `options` allow.
pub fn bundle(target: &Target, options: &Options, report: Report) -> Result<Bundle, Error> {
    let (mut graph, sources) = (cargo::resolve(target, report)?, Sources::default());
    let mut supply = Supply::choose(&mut graph, target, options, report);
    let build = |graph: &CrateGraph| {
        let job = Job::new(graph, &sources, options, report);
        conclude(settle(&job, &mut Vec::new())?)
    };
    let made = supply.attempt(&mut graph, build, |(printed, _)| printed.text.clone());
    let (printed, comparison) = made.map_err(|it| supply::advise(it, &graph, options, report))?;
    for warning in &printed.warnings {
        report(Progress::Warning(warning.clone()));
    }
    crate::check::processor::warn(&graph[BINARY], &printed, &sources, report)?;
    let judge = JudgeBuild {
        options: options.clone(),
        crates: supply.conclude(&graph, &printed),
    };
    Ok(Bundle {
        printed,
        comparison,
        sources,
        judge,
    })
}

/// Makes a file or a refusal of the loop's outcome.
fn conclude((draft, objection): Outcome) -> Result<(Printed, Comparison)> {
    let (options, report, program) = (draft.job.options, draft.job.report, draft.basis.program);
    let is_right = matches!(objection, None | Some(Uncompared(_) | TooLarge));
    if is_right && options.compare && draft.attempt.kept.by_name {
        report(Progress::Note(BY_NAME.into()));
    }
    let is_on_x86 = program.graph[BINARY].invocation.processor() == "x86_64";
    if matches!(objection, Some(TooLarge)) && !is_on_x86 && draft.printed.text.contains("x86_64") {
        report(Progress::Note(BUILD_FOR_X86.into()));
    }
    let comparison = match objection {
        None => Comparison::Same,
        Some(Uncompared(part)) if options.compare => Comparison::Incomplete(part),
        Some(Uncompared(_)) => {
            if program.editions().any(|own| own != program.edition) {
                report(Progress::Warning(MIXED_EDITIONS.into()));
            }
            Comparison::Skipped
        }
        Some(other) => return Err(draft.refusal(other)?.into()),
    };
    Ok((draft.printed, comparison))
}
