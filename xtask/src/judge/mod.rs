//! Giving a verdict on one run of a solution.

mod cases;
mod compare;
mod files;
mod judgement;
mod jury;
mod settings;
mod verdict;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;

pub use self::cases::{Case, CaseFolder};
pub use self::compare::Comparison;
use self::files::Role;
pub use self::judgement::{Detail, Judgement};
use self::jury::{Jury, Ruling};
use self::settings::{Settings, loosened};
pub use self::verdict::Verdict;
use crate::metadata::{Compare, NamedFiles, Tolerance};
use crate::runner::{Ending, Limits, Program, Run, Runner};
use crate::show;
use crate::workspace::Workspace;

const FLUSH_HINT: &str =
    "help: both sides may be waiting; flush the output after each line, before reading the reply";

/// The judge of one package, with the limits and the comparison that its metadata asks for.
pub struct Judge {
    runner: Runner,
    limits: Limits,
    helper_limits: Limits,
    referee: Referee,
    interactor: Option<Jury>,
    files: NamedFiles,
    is_debugging: bool,
}

enum Referee {
    Compare(Comparison),
    Checker(Box<Jury>),
}

impl Judge {
    /// Reads the package's judge metadata, which it need not have, and builds its checker and
    /// its interactor if any.
    pub fn new(workspace: &Workspace, package: &Package) -> Result<Self> {
        Self::with(workspace, package, Settings::of(package)?)
    }

    /// As [`Self::new`], but outputs are checked as `compare` says.
    pub fn comparing(workspace: &Workspace, package: &Package, compare: Compare) -> Result<Self> {
        let settings = Settings {
            compare,
            ..Settings::of(package)?
        };
        Self::with(workspace, package, settings)
    }

    fn with(workspace: &Workspace, package: &Package, settings: Settings) -> Result<Self> {
        let helper_limits = loosened(settings.limits);
        let jury = |role, line| {
            Jury::build(
                workspace,
                package,
                role,
                line,
                settings.convention,
                helper_limits,
            )
        };
        let referee = match settings.compare {
            Compare::Lines => Referee::Compare(Comparison::Lines),
            Compare::Exact => Referee::Compare(Comparison::Exact),
            Compare::Tokens => Referee::Compare(Comparison::Tokens),
            Compare::Tolerance(Tolerance(most)) => Referee::Compare(Comparison::Tolerance(most)),
            Compare::Checker(line) => Referee::Checker(Box::new(jury("checker", line)?)),
        };
        Ok(Self {
            interactor: settings
                .interactor
                .map(|line| jury("interactor", line))
                .transpose()?,
            runner: Runner::start()?,
            limits: settings.limits,
            helper_limits,
            referee,
            files: settings.files,
            is_debugging: false,
        })
    }

    /// Asks for backtraces, and allows the time and memory that they and a debug build take.
    pub fn debug(&mut self) {
        self.is_debugging = true;
        self.limits.cpu = self.helper_limits.cpu;
        self.limits.memory = self.helper_limits.memory;
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The looser limits of checkers, generators and reference programs.
    pub fn helper_limits(&self) -> Limits {
        self.helper_limits
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn has_checker(&self) -> bool {
        matches!(self.referee, Referee::Checker(_))
    }

    /// Runs a generator, or another program that helps to judge.
    pub fn run_helper(&mut self, program: &Program, input: Option<&Path>) -> Result<Run> {
        self.runner.run(program, input, self.helper_limits)
    }

    /// Runs a reference program, which may use the problem's named files or do without them.
    pub fn run_reference(&mut self, executable: &Path, input: &Path) -> Result<Judgement> {
        let reference = (Program::new(executable), self.helper_limits);
        files::run(
            &mut self.runner,
            reference,
            input,
            &self.files,
            Role::Reference,
        )
    }

    /// Runs `executable` on `case`. An error is a fault of the set-up, never of the solution.
    pub fn judge(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let judgement = self.measure(executable, case)?;
        self.conclude(judgement, case)
    }

    /// As [`Self::judge`], but with a reference program's freedoms. A dialogue allows none.
    pub fn judge_reference(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let judgement = match self.is_interactive() {
            true => self.measure(executable, case)?,
            false => self.run_reference(executable, &case.input)?,
        };
        self.conclude(judgement, case)
    }

    /// Gives the verdict on the output of a run that ended well.
    fn conclude(&mut self, mut judgement: Judgement, case: &Case) -> Result<Judgement> {
        if !judgement.is_open() {
            return Ok(judgement);
        }
        if self.is_interactive() && !self.has_checker() {
            judgement.follow(Ruling::Accepted);
        } else if case.expected.is_some() || self.has_checker() {
            let ruling = self.rule(case, &judgement.run.output)?;
            judgement.follow(ruling);
            if case.expected.is_none() && judgement.verdict != Verdict::Accepted {
                judgement.explanation +=
                    "\nnote: there is no answer file, so the checker got an empty one";
            }
        } else {
            let why = format!("there is no {0}.out or {0}.ans to compare with", case.name);
            judgement.give(Verdict::Unjudged, show::printable(&why));
        }
        Ok(judgement)
    }

    /// Runs `executable` on `case`, and leaves it unjudged if only its output could be wrong.
    pub fn measure(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let mut program = Program::new(executable);
        if self.is_debugging {
            program = program.with_backtrace();
        }
        let Some(interactor) = &self.interactor else {
            let solution = (program, self.limits);
            return files::run(
                &mut self.runner,
                solution,
                &case.input,
                &self.files,
                Role::Solution,
            );
        };
        fs::File::open(&case.input).with_context(|| cannot_read(&case.input))?;
        let interview = interactor.interview(&mut self.runner, case, (&program, self.limits))?;
        let mut judgement = Judgement::open(interview.solution);
        judgement.dialogue = Some(interview.transcript);
        match (
            interview.ruling,
            Verdict::of_ending(&judgement.run, self.limits),
        ) {
            (Some(ruling @ (Ruling::Rejected(_) | Ruling::Failed(_))), _) => {
                judgement.follow(ruling)
            }
            (None, Some((verdict, why))) if judgement.run.ending == Ending::OutOfClock => {
                judgement.give(verdict, format!("{why}\n{FLUSH_HINT}"));
            }
            (_, Some((verdict, why))) => judgement.give(verdict, why),
            (_, None) => {}
        }
        Ok(judgement)
    }

    /// Why the output `actual` is wrong, if it is.
    pub fn objection(
        &mut self,
        input: &Path,
        actual: &Path,
        expected: &Path,
    ) -> Result<Option<String>> {
        match self.rule(&Case::unnamed(input, Some(expected)), actual)? {
            Ruling::Accepted => Ok(None),
            Ruling::Rejected(why) => Ok(Some(why)),
            Ruling::Failed(why) => bail!(why),
        }
    }

    fn rule(&mut self, case: &Case, actual: &Path) -> Result<Ruling> {
        match &self.referee {
            Referee::Checker(checker) => checker.check(&mut self.runner, case, actual),
            Referee::Compare(comparison) => {
                let expected = case.expected.as_ref().context("there is no answer")?;
                let difference = comparison.difference(&read(expected)?, &read(actual)?);
                Ok(difference.map_or(Ruling::Accepted, Ruling::Rejected))
            }
        }
    }
}

/// A file's bytes, or an error that names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
