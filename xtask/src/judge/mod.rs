//! Giving a verdict on one run of a solution.

mod cases;
mod compare;
mod settings;
mod verdict;

use std::fs;
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;

pub use self::cases::{Case, cases, ignored_answers};
pub use self::compare::Comparison;
use self::settings::{Rule, Settings};
pub use self::verdict::{Judgement, Verdict};
use crate::compile;
use crate::metadata::{Compare, Metadata};
use crate::runner::{self, Ending, Limits, MB, Program, Run, Runner};
use crate::show::last_lines;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// The judge of one package, with the limits and the comparison that its metadata asks for.
pub struct Judge {
    runner: Runner,
    limits: Limits,
    referee: Referee,
}

enum Referee {
    Compare(Comparison),
    Checker(Program),
}

impl Judge {
    /// Reads the package's judge metadata, which it need not have, and builds its checker if any.
    pub fn new(workspace: &Workspace, package: &Package) -> Result<Self> {
        Self::comparing(workspace, package, Metadata::of(package)?.compare()?)
    }

    /// As [`Self::new`], but outputs are checked as `compare` says.
    pub fn comparing(workspace: &Workspace, package: &Package, compare: Compare) -> Result<Self> {
        let Settings { limits, rule } = Settings::of(package, compare)?;
        let referee = match rule {
            Rule::Compare(comparison) => Referee::Compare(comparison),
            Rule::Checker(line) => {
                Referee::Checker(checker(workspace, package, &line.program)?.args(line.args))
            }
        };
        Ok(Self {
            runner: Runner::start()?,
            limits,
            referee,
        })
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The looser limits of checkers, generators and reference programs.
    pub fn helper_limits(&self) -> Limits {
        Limits {
            cpu: (self.limits.cpu * 5).max(Duration::from_secs(10)),
            memory: (self.limits.memory * 2).max(2048 * MB),
            output: 1024 * MB,
        }
    }

    /// Runs a checker, a generator or a reference program.
    pub fn run_helper(&mut self, program: &Program, input: Option<&Path>) -> Result<Run> {
        self.runner.run(program, input, self.helper_limits())
    }

    /// Runs `executable` on `case`. An error is a fault of the set-up, never of the solution.
    pub fn judge(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let solution = Program::new(executable);
        let run = self.runner.run(&solution, Some(&case.input), self.limits)?;
        let (verdict, explanation) = match (Verdict::of_failed(&run, self.limits), &case.expected) {
            (Some(failure), _) => failure,
            (None, None) => {
                let why = format!("there is no {0}.out or {0}.ans to compare with", case.name);
                (Verdict::Unjudged, why)
            }
            (None, Some(expected)) => match self.objection(&case.input, &run.output, expected)? {
                Some(objection) => (Verdict::WrongAnswer, objection),
                None => (Verdict::Accepted, String::new()),
            },
        };
        Ok(Judgement {
            verdict,
            explanation,
            run,
        })
    }

    /// Why the output is wrong, if it is.
    pub fn objection(
        &mut self,
        input: &Path,
        actual: &Path,
        expected: &Path,
    ) -> Result<Option<String>> {
        let checker = match &self.referee {
            Referee::Compare(comparison) => {
                return Ok(comparison.difference(&read(expected)?, &read(actual)?));
            }
            Referee::Checker(checker) => checker.clone(),
        };
        let [input, actual, expected] = [input, actual, expected].map(path::absolute);
        let run = self.run_helper(&checker.args([input?, actual?, expected?]), None)?;
        if let Ending::Status(status) = run.ending {
            let said = last_lines(&(runner::tail(&run.output)? + &run.stderr));
            let objection = format!("the checker exited with status {status}\n{said}");
            return Ok(Some(objection.trim_end().into()));
        }
        match Verdict::of_failed(&run, self.helper_limits()) {
            Some((_, why)) => bail!("the checker failed: {why}"),
            None => Ok(None),
        }
    }
}

/// The package's example or binary called `name`, else its file, else a program on the `PATH`.
fn checker(workspace: &Workspace, package: &Package, name: &str) -> Result<Program> {
    let folder = package.manifest_path.parent().expect("it names a file");
    let folder = folder.as_std_path();
    let path = match Subject::all_of(package).find(|it| it.target.name == name) {
        Some(subject) => compile::release(workspace, subject)?,
        None if folder.join(name).is_file() => folder.join(name),
        None => name.into(),
    };
    Ok(Program::new(path).in_folder(folder))
}

/// A file's bytes, or an error that names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
