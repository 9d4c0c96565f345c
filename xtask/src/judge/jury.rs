//! Checkers and interactors: calling them and reading their rulings.

use std::fs;
use std::path::{self, MAIN_SEPARATOR_STR, Path};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::{TempDir, TempPath};

use super::{Case, Verdict};
use crate::helper::Helper;
use crate::metadata::Convention;
use crate::runner::{self, Ending, Limits, Program, Run, Runner};
use crate::show;

const TESTLIB_SCORE: i32 = 7;
const TESTLIB_FAILURE: i32 = 3;
/// What shells say of a program that they cannot find or run.
const CANNOT_START: [i32; 2] = [126, 127];
/// What `cmd` says instead, and the `python3` that only leads to the Microsoft Store.
const NOT_INSTALLED: i32 = 9009;
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// A checker or an interactor.
pub struct Jury {
    /// `checker` or `interactor`.
    pub role: &'static str,
    pub helper: Helper,
    pub convention: Convention,
    pub limits: Limits,
}

pub enum Ruling {
    /// With the score, if one was given.
    Accepted(String),
    Rejected(String),
    /// The jury itself is at fault.
    Failed(String),
}

/// A dialogue, and what the interactor made of it.
pub struct Interview {
    /// Its output is the interactor's log, which a checker goes on to read.
    pub solution: Run,
    pub transcript: TempPath,
    /// `None` if the solution failed before there was one.
    pub ruling: Option<Ruling>,
}

impl Jury {
    /// Has the checker rule on the output `actual`.
    pub fn check(&self, runner: &mut Runner, case: &Case, actual: &Path) -> Result<Ruling> {
        let (program, feedback) = self.call(runner, case, actual)?;
        let stdin = (self.convention == Convention::Kattis).then_some(actual);
        let run = runner
            .run(&program, stdin, self.limits)
            .context("the checker failed")?;
        self.ruling(&run, runner::tail(&run.output)?, &feedback)
    }

    /// Has the interactor talk to `solution`.
    pub fn interview(
        &self,
        runner: &mut Runner,
        case: &Case,
        solution: (&Program, Limits),
    ) -> Result<Interview> {
        let log = runner.scratch_file()?;
        let (program, feedback) = self.call(runner, case, &log)?;
        let mut dialogue =
            runner.converse(solution, (&program, self.limits), self.acceptances())?;
        let ruling = match dialogue.interactor.ending {
            Ending::Dismissed => None,
            _ => Some(self.ruling(&dialogue.interactor, String::new(), &feedback)?),
        };
        if dialogue.solution.ending == Ending::Success {
            dialogue.solution.output = log;
        }
        Ok(Interview {
            solution: dialogue.solution,
            transcript: dialogue.transcript,
            ruling,
        })
    }

    /// The command for one case, and the folder for its feedback.
    fn call(&self, runner: &Runner, case: &Case, actual: &Path) -> Result<(Program, TempDir)> {
        if let Some(absence) = self.helper.absence(self.role) {
            bail!(absence);
        }
        let feedback = runner.scratch_folder()?;
        let expected = match &case.expected {
            Some(expected) => path::absolute(expected)?,
            None => {
                let empty = feedback.path().join("no-answer");
                fs::write(&empty, "")?;
                empty
            }
        };
        let input = path::absolute(&case.input)?;
        let program = match self.convention {
            Convention::Testlib => {
                self.helper
                    .command()
                    .args([input, path::absolute(actual)?, expected])
            }
            Convention::Kattis => {
                let mut folder = feedback.path().as_os_str().to_owned();
                folder.push(MAIN_SEPARATOR_STR);
                let program = self.helper.program.clone();
                program
                    .args([input, expected, folder.into()])
                    .args(&self.helper.args)
            }
        };
        Ok((program, feedback))
    }

    fn acceptances(&self) -> &'static [Ending] {
        match self.convention {
            Convention::Testlib => &[Ending::Success, Ending::Status(TESTLIB_SCORE)],
            Convention::Kattis => &[Ending::Status(KATTIS_ACCEPTS)],
        }
    }

    fn ruling(&self, run: &Run, printed: String, feedback: &TempDir) -> Result<Ruling> {
        let role = self.role;
        let status = match run.ending {
            Ending::Success => 0,
            Ending::Status(status) => status,
            _ => {
                let (_, why) = Verdict::of_failed(run, self.limits).context("it did not end")?;
                return Ok(Ruling::Failed(format!("the {role} failed: {why}")));
            }
        };
        let explained = |what: &str| {
            let message = runner::tail(&feedback.path().join("judgemessage.txt"));
            let said = [&message.unwrap_or_default(), &printed, &run.stderr];
            let said = said
                .iter()
                .map(|it| it.trim_end())
                .filter(|it| !it.is_empty())
                .join("\n");
            format!("the {role} {what}\n{}", show::last_lines(&said))
                .trim_end()
                .to_owned()
        };
        if status == KATTIS_ACCEPTS && feedback.path().join("nextpass.in").exists() {
            return Ok(Ruling::Failed(explained(
                "accepts this pass and asks for another with nextpass.in, but only one pass is run",
            )));
        }
        Ok(Ruling::of(self.convention, status, explained))
    }
}

impl Ruling {
    /// What a jury means by `status`. `explained` adds its own words to ours.
    fn of(convention: Convention, status: i32, explained: impl Fn(&str) -> String) -> Self {
        let failed = |how: String| Self::Failed(explained(&format!("failed with status {how}")));
        match (convention, status) {
            (Convention::Testlib, 0) | (Convention::Kattis, KATTIS_ACCEPTS) => {
                Self::Accepted(String::new())
            }
            (Convention::Testlib, TESTLIB_SCORE) => Self::Accepted(explained("gives a score")),
            (_, NOT_INSTALLED) => failed(format!(
                "{status}: Windows finds no such program; is Python installed?"
            )),
            // Windows has no signals, and reports a crash as a status such as 0xc0000005.
            (_, ..-255 | 0x4000_0000..) => failed(format!("{status:#x}, which is a crash")),
            (Convention::Kattis, _) if status != KATTIS_REJECTS => failed(format!(
                "{status}; {KATTIS_ACCEPTS} accepts and {KATTIS_REJECTS} rejects"
            )),
            _ if status == TESTLIB_FAILURE || CANNOT_START.contains(&status) => {
                failed(status.to_string())
            }
            _ => Self::Rejected(explained(&format!("exited with status {status}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Convention, Ruling};

    #[test]
    fn what_windows_says_of_a_broken_checker_is_no_rejection() {
        let is_failure = |status: u32| {
            let ruling = Ruling::of(Convention::Testlib, status.cast_signed(), str::to_owned);
            matches!(ruling, Ruling::Failed(_))
        };
        // A bad address, a full stack, Rust's abort, a breakpoint, C's abort, and the Store's stub.
        for status in [
            0xc000_0005,
            0xc000_00fd,
            0xc000_0409,
            0x8000_0003,
            0x4000_0015,
            9009,
        ] {
            assert!(is_failure(status), "{status:#x}");
        }
        // A panic, and C's `return -1`.
        assert!(!is_failure(101) && !is_failure(u32::MAX));
    }
}
