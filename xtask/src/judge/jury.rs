//! Checkers and interactors: finding them, calling them and reading their rulings.

use std::fs;
use std::path::{self, MAIN_SEPARATOR_STR, Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use itertools::Itertools;
use tempfile::{TempDir, TempPath};

use super::{Case, Verdict};
use crate::compile::{self, Executable};
use crate::metadata::{CommandLine, Convention};
use crate::runner::{self, Ending, Limits, Program, Run, Runner};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

const TESTLIB_FAILURE: i32 = 3;
/// What shells say of a program that they cannot find or run.
const CANNOT_START: [i32; 2] = [126, 127];
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// A checker or an interactor.
pub struct Jury {
    /// `checker` or `interactor`.
    role: &'static str,
    convention: Convention,
    limits: Limits,
    /// With the arguments that come before the paths.
    program: Program,
    last_args: Vec<String>,
    missing_script: Option<PathBuf>,
    _built: Option<Executable>,
}

pub enum Ruling {
    Accepted,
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
    /// The package's example or binary of that name, else its file, else a program on the `PATH`.
    pub fn build(
        workspace: &Workspace,
        package: &Package,
        role: &'static str,
        CommandLine { program, mut args }: CommandLine,
        convention: Convention,
        limits: Limits,
    ) -> Result<Self> {
        let folder = package.manifest_path.parent().expect("it names a file");
        let folder = folder.as_std_path();
        let target = Subject::all_of(package).find(|it| it.target.name == program);
        let built = target
            .map(|it| compile::release(workspace, it))
            .transpose()?;
        let own = match &built {
            Some(built) => Some(built.to_path_buf()),
            None => Some(folder.join(&program)).filter(|file| file.is_file()),
        };
        // An interpreter reports a missing script with a status that would pass for a rejection.
        let script = args
            .first()
            .filter(|it| own.is_none() && looks_like_script(it));
        let missing_script = script.map(|it| folder.join(it)).filter(|it| !it.exists());

        let script = args.iter().position(|arg| folder.join(arg).is_file());
        let last_args = match (convention, &own, script) {
            (Convention::Kattis, Some(_), _) => args.split_off(0),
            (Convention::Kattis, None, Some(script)) => args.split_off(script + 1),
            _ => Vec::new(),
        };
        Ok(Self {
            role,
            convention,
            limits,
            program: Program::new(own.unwrap_or(program.into()))
                .args(args)
                .in_folder(folder),
            last_args,
            missing_script,
            _built: built,
        })
    }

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
        let mut dialogue = runner.converse(solution, (&program, self.limits), self.acceptance())?;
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
        if let Some(script) = &self.missing_script {
            bail!(
                "the {} cannot start: there is no {}",
                self.role,
                show::path(script)
            );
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
        let paths = match self.convention {
            Convention::Testlib => [input, path::absolute(actual)?, expected],
            Convention::Kattis => {
                let mut folder = feedback.path().as_os_str().to_owned();
                folder.push(MAIN_SEPARATOR_STR);
                [input, expected, folder.into()]
            }
        };
        Ok((
            self.program.clone().args(paths).args(&self.last_args),
            feedback,
        ))
    }

    fn acceptance(&self) -> Ending {
        match self.convention {
            Convention::Testlib => Ending::Success,
            Convention::Kattis => Ending::Status(KATTIS_ACCEPTS),
        }
    }

    fn ruling(&self, run: &Run, printed: String, feedback: &TempDir) -> Result<Ruling> {
        let role = self.role;
        let status = match run.ending {
            _ if run.ending == self.acceptance() => return Ok(Ruling::Accepted),
            Ending::Success => 0,
            Ending::Status(status) => status,
            _ => {
                let (_, why) = Verdict::of_failed(run, self.limits).context("it did not end")?;
                return Ok(Ruling::Failed(format!("the {role} failed: {why}")));
            }
        };
        let message = runner::tail(&feedback.path().join("judgemessage.txt")).unwrap_or_default();
        let said = [message, printed, run.stderr.clone()].map(|it| it.trim_end().to_owned());
        let said = show::last_lines(&said.iter().filter(|it| !it.is_empty()).join("\n"));
        let explained = |what: String| format!("the {role} {what}\n{said}").trim_end().to_owned();
        Ok(match (self.convention, status) {
            (Convention::Kattis, _) if status != KATTIS_REJECTS => {
                Ruling::Failed(explained(format!(
                    "failed with status {status}; {KATTIS_ACCEPTS} accepts and {KATTIS_REJECTS} rejects"
                )))
            }
            _ if status == TESTLIB_FAILURE || CANNOT_START.contains(&status) => {
                Ruling::Failed(explained(format!("failed with status {status}")))
            }
            _ => Ruling::Rejected(explained(format!("exited with status {status}"))),
        })
    }
}

/// Whether `word` ends as `check.py` does.
fn looks_like_script(word: &str) -> bool {
    let is_extension =
        |it: &str| (1..=3).contains(&it.len()) && it.bytes().all(|b| b.is_ascii_lowercase());
    !word.starts_with('-')
        && !word.contains(' ')
        && word
            .rsplit_once('.')
            .is_some_and(|(_, it)| is_extension(it))
}
