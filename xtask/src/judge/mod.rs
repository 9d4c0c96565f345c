//! Giving a verdict on one run of a solution. Nothing here prints.

mod compare;
mod ending;
mod files;
mod judgement;
mod jury;
mod leniency;
mod score;
mod tools;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use runner::{Call, Limits, MB, Runner};
use tempfile::TempDir;

use self::compare::Difference;
pub use self::ending::failure;
pub use self::files::Role;
pub use self::judgement::{Judgement, Ruling, Verdict};
use self::tools::Tools;
use crate::compile::{Built, Profile};
use crate::problem::{Case, Check, Helper, Problem};
use crate::show;
use crate::workspace::Workspace;

/// A problem with the programs that judge it built.
pub struct Judge<'a> {
    workspace: &'a Workspace,
    pub problem: &'a Problem,
    /// The solution's. A checked build gets more time and memory, and is asked for backtraces.
    profile: Profile,
    checker: Option<Built>,
    interactor: Option<Built>,
    tools: Option<Tools>,
}

impl<'a> Judge<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem, profile: Profile) -> Result<Self> {
        let build = |it: &Helper| Built::new(workspace, it, Profile::Release, problem.limits);
        Ok(Self {
            checker: problem.checker().map(build).transpose()?,
            interactor: problem.interactor.as_ref().map(build).transpose()?,
            tools: match &problem.check {
                Check::Tools(folder) => Some(Tools::build(workspace, folder, problem.limits)?),
                _ => None,
            },
            workspace,
            problem,
            profile,
        })
    }

    /// The solution's limits on `case`, which may have a time limit of its own.
    pub fn limits(&self, case: &Case) -> Limits {
        let mut limits = self.problem.limits;
        limits.cpu = case.time_limit.unwrap_or(limits.cpu);
        if self.profile == Profile::Checked {
            (limits.cpu, limits.memory) = (limits.loosened().cpu, limits.loosened().memory);
        }
        limits
    }

    /// Runs `program` on `case`. An error is a fault of the set-up, never of the program.
    pub fn judge(
        &self,
        runner: &mut Runner,
        program: &Path,
        role: Role,
        case: &Case,
    ) -> Result<Judgement> {
        let mut judgement = self.measure(runner, Call::new(program), role, case)?;
        let has_checker = matches!(self.check_for(case), Check::Checker(_));
        let is_ruled_on = self.interactor.is_some() || self.tester().is_some();
        if judgement.ruling.is_accepted() && (has_checker || !is_ruled_on) {
            let ruling = self.check(runner, case, &judgement.run.output)?;
            // An interactor's score stands, unless the checker gives another.
            if !is_ruled_on || !ruling.is_accepted() || ruling.score.is_some() {
                judgement.ruling = ruling;
            }
        }
        if self.problem.scoring.is_some() {
            judgement.ruling = score::required(judgement.ruling);
        }
        Ok(judgement)
    }

    /// Runs a program on `case`, and accepts it if only its output could be wrong.
    pub fn measure(
        &self,
        runner: &mut Runner,
        mut call: Call,
        role: Role,
        case: &Case,
    ) -> Result<Judgement> {
        if self.profile == Profile::Checked && role == Role::Solution {
            call = call.with_backtrace();
        }
        let limits = match role {
            Role::Reference if self.interactor.is_none() => self.problem.limits.loosened(),
            _ => self.limits(case),
        };
        let Problem { files, site, .. } = self.problem;
        let mut judgement = match (&self.interactor, self.tester()) {
            (_, Some(tools)) => tools.test(runner, case, (&call, limits))?,
            (None, _) => files::run(runner, (call, limits), &case.input, files, role)?,
            (Some(interactor), _) => {
                fs::File::open(&case.input).with_context(|| cannot_read(&case.input))?;
                jury::interview(interactor, runner, case, (&call, limits))?
            }
        };
        if let Some(site) = site
            && site.stack_mb().map(|it| u64::from(it) * MB) == Some(limits.stack)
            && ending::has_overflowed(&judgement.run)
        {
            let note = "gives the main thread no more, so recurse in a spawned one";
            judgement.ruling.explanation += &format!("\nnote: {} {note}", site.name);
        }
        Ok(judgement)
    }

    /// Rules on the output in the file `actual`.
    pub fn check(&self, runner: &mut Runner, case: &Case, actual: &Path) -> Result<Ruling> {
        let comparison = match (self.check_for(case), &self.checker) {
            (Check::Same(comparison), _) => *comparison,
            (Check::Tools(_), _) => {
                let tools = self.tools.as_ref().expect("they were built");
                let unwanted = runner.litter_folder().to_owned();
                return tools.view(runner, case, actual, &unwanted);
            }
            (_, Some(checker)) if case.check.is_none() => {
                return jury::check(checker, runner, case, actual);
            }
            (Check::Checker(own), _) => {
                let own = Built::new(self.workspace, own, Profile::Release, self.problem.limits)?;
                return jury::check(&own, runner, case, actual);
            }
        };
        let Some(expected) = &case.expected else {
            let why = match case.input.ends_with(format!("{}.in", case.name)) {
                true => format!("there is no {0}.out or {0}.ans to compare with", case.name),
                false => "there is no answer to compare with".into(),
            };
            return Ok(Ruling::new(Verdict::NoAnswer, show::printable(&why)));
        };
        let (expected, actual, letters) = (read(expected)?, read(actual)?, self.problem.letters);
        let Some(Difference { mut text, lines }) =
            comparison.difference(letters, &expected, &actual)
        else {
            return Ok(Ruling::default());
        };
        // The metadata has no say over a case with its own way to compare.
        if case.check.is_none() {
            let hint = leniency::hint(comparison, letters, &expected, &actual, &self.problem.table);
            text.extend(hint.map(|it| format!("\n{it}")));
        }
        Ok(Ruling {
            lines,
            ..Ruling::new(Verdict::WrongAnswer, text)
        })
    }

    /// A folder with the pictures that a contest's tools draw of the output `actual`, if any.
    pub fn draw(&self, runner: &mut Runner, case: &Case, actual: &Path) -> Option<TempDir> {
        let (tools, pictures) = (self.tools.as_ref()?, runner.scratch_folder().ok()?);
        tools.view(runner, case, actual, pictures.path()).ok()?;
        Some(pictures)
    }

    fn tester(&self) -> Option<&Tools> {
        self.tools.as_ref().filter(|it| it.tester.is_some())
    }

    fn check_for<'c>(&'c self, case: &'c Case) -> &'c Check {
        case.check.as_ref().unwrap_or(&self.problem.check)
    }
}

/// A file's bytes, or an error that names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
