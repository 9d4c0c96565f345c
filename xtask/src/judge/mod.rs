//! Giving a verdict on one run of a solution. Nothing here prints.

mod compare;
mod ending;
mod files;
mod judgement;
mod jury;
mod leniency;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub use self::ending::failure;
pub use self::files::Role;
pub use self::judgement::{Judgement, Ruling, Verdict};
use crate::compile::{Built, Profile};
use crate::problem::{Case, Check, Helper, Problem};
use crate::runner::{Call, Limits, Runner};
use crate::show;
use crate::workspace::Workspace;

/// A problem with its checker and its interactor built.
pub struct Judge<'a> {
    workspace: &'a Workspace,
    pub problem: &'a Problem,
    /// The solution's. A checked build gets more time and memory, and is asked for backtraces.
    profile: Profile,
    checker: Option<Built>,
    interactor: Option<Built>,
}

impl<'a> Judge<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem, profile: Profile) -> Result<Self> {
        let build = |it: &Helper| Built::new(workspace, it, Profile::Release, problem.limits);
        Ok(Self {
            checker: problem.checker().map(build).transpose()?,
            interactor: problem.interactor.as_ref().map(build).transpose()?,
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
        if judgement.ruling.is_accepted() && (self.interactor.is_none() || has_checker) {
            let ruling = self.check(runner, case, &judgement.run.output)?;
            // An interactor's score stands, unless the checker gives another.
            if !(ruling.is_accepted() && ruling.explanation.is_empty()) {
                judgement.ruling = ruling;
            }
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
        let mut judgement = match &self.interactor {
            None => files::run(
                runner,
                (call, limits),
                &case.input,
                &self.problem.files,
                role,
            )?,
            Some(interactor) => {
                fs::File::open(&case.input).with_context(|| cannot_read(&case.input))?;
                jury::interview(interactor, runner, case, (&call, limits))?
            }
        };
        let gives_no_more = |site: &&crate::sites::Site| {
            site.stack_mb()
                .is_some_and(|it| u64::from(it) << 20 == limits.stack)
        };
        if let Some(site) = self.problem.site.filter(gives_no_more)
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
        let Some(mut why) = comparison.difference(letters, &expected, &actual) else {
            return Ok(Ruling::default());
        };
        // The metadata has no say over a case with its own way to compare.
        if case.check.is_none() {
            why.extend(
                leniency::hint(comparison, letters, &expected, &actual, &self.problem.table)
                    .map(|it| format!("\n{it}")),
            );
        }
        Ok(Ruling::new(Verdict::WrongAnswer, why))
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
