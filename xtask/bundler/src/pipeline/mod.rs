//! From a Cargo target to the text of its bundle.

mod draft;
mod reading;
mod settle;
mod verify;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use self::draft::Draft;
use self::reading::Reading;
pub use self::verify::verify;
use crate::cargo;
use crate::check::compile::{Compiler, JudgeBuild};
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::platforms::Platforms;
use crate::model::progress::{Progress, Report};
use crate::model::refusal::Error;
use crate::model::request::{Options, Target};
use crate::model::sources::Sources;
use crate::supply::{self, Supply};

/// One source file that stands for a target and all its crates.
pub struct Bundle {
    draft: Draft,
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
        &self.draft.printed.text
    }

    /// The edition that it has to be compiled in.
    pub fn edition(&self) -> Edition {
        self.draft.edition
    }

    /// How far it is known to be the same program.
    pub fn comparison(&self) -> &Comparison {
        &self.draft.comparison
    }

    /// Compiles it in `folder` as its judge would, and returns the program.
    pub fn compile(
        &self,
        compiler: &Compiler,
        folder: &Path,
        report: Report,
    ) -> Result<PathBuf, Error> {
        let Draft {
            printed, edition, ..
        } = &self.draft;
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
    let draft = supply
        .attempt(&mut graph, |graph| {
            within_limit(&Job::new(graph, &sources, options, report))
        })
        .map_err(|error| supply::advise(error, &graph, options, report))?;
    for warning in &draft.printed.warnings {
        report(Progress::Warning(warning.clone()));
    }
    crate::check::processor::warn(&graph[BINARY], &draft.printed, &sources, report)?;
    let judge = JudgeBuild {
        cfgs: options.cfgs.clone(),
        variables: options.variables.clone(),
        crates: supply.conclude(&graph, target, &draft.printed, report),
    };
    Ok(Bundle {
        draft,
        sources,
        judge,
    })
}

/// What every try at one bundle has in common.
struct Job<'j> {
    graph: &'j CrateGraph,
    sources: &'j Sources,
    options: &'j Options,
    platforms: Platforms,
    /// Whether functions that never run may lose their bodies.
    may_empty: bool,
    report: Report<'j>,
}

impl<'j> Job<'j> {
    fn new(
        graph: &'j CrateGraph,
        sources: &'j Sources,
        options: &'j Options,
        report: Report<'j>,
    ) -> Self {
        let platforms = Platforms::all(&options.open_cfgs, &options.open_variables);
        Self {
            graph,
            sources,
            options,
            platforms,
            may_empty: false,
            report,
        }
    }

    /// A bundle in the edition that suits the crates best, or else in another that is allowed.
    fn draft(&self) -> Result<Draft> {
        let mut first = Reading::first(self, &self.options.editions)?;
        let error = match first.settle()? {
            Ok(draft) => return Ok(draft),
            Err(error) => error,
        };
        // What cannot be rewritten for one edition may go the other way.
        let is_other =
            |&&other: &&Edition| other != first.program.edition && other >= Edition::E2021;
        let other = self
            .options
            .editions
            .iter()
            .find(is_other)
            .filter(|_| first.crosses_2024());
        match other.map(|&other| Reading::first(self, &[other])?.settle()) {
            Some(Ok(Ok(draft))) => Ok(draft),
            _ => Err(error.into()),
        }
    }
}

fn within_limit(job: &Job) -> Result<Draft> {
    let limit = job.options.limit;
    let announce = |how, size| (job.report)(Progress::Shrinking { how, size });
    let mut draft = job.draft()?;
    draft
        .readable_size
        .inspect(|&size| announce("minifying", size));
    let steps = [
        (
            "emptying the library functions that are never called",
            job.platforms.clone(),
        ),
        (
            "leaving out the code for other processors than x86-64",
            job.platforms.clone().narrowed(),
        ),
    ];
    for (how, platforms) in steps {
        if limit.admits(&draft.printed.text) {
            break;
        }
        let smaller = Job {
            platforms,
            may_empty: true,
            ..*job
        }
        .draft()?;
        if smaller.printed.text.len() < draft.printed.text.len() {
            announce(how, limit.measure(&draft.printed.text));
            draft = smaller;
        }
    }
    if !limit.admits(&draft.printed.text) {
        let (size, shares) = (
            limit.measure(&draft.printed.text),
            shares(job.graph, &draft.printed),
        );
        return Err(Error::TooLarge {
            size,
            limit,
            shares,
        }
        .into());
    }
    Ok(draft)
}

/// What takes the room, largest first.
fn shares(graph: &CrateGraph, printed: &Printed) -> Vec<(String, usize)> {
    let of_crates = printed.extents.iter().map(|(krate, bytes)| match *krate {
        BINARY => (format!("{} (the binary)", graph[BINARY].name), bytes.len()),
        krate => (graph[krate].name.clone(), bytes.len()),
    });
    let mut shares = of_crates.collect_vec();
    let rest = printed.text.len() - shares.iter().map(|(_, bytes)| bytes).sum::<usize>();
    shares.push(("the header and licence notices".into(), rest));
    shares.sort_by_key(|(_, bytes)| Reverse(*bytes));
    shares
}
