//! Checkers and interactors: calling them and reading their rulings.

use std::fs;
use std::path::{self, MAIN_SEPARATOR_STR, Path};

use anyhow::{Context, Result};
use itertools::Itertools;
use runner::{Call, Ending, Limits, Run, Runner};
use tempfile::TempDir;

use super::{Judgement, Ruling, Verdict, ending, score};
use crate::compile::Built;
use crate::problem::{Case, Convention};
use crate::show;

const TESTLIB_SCORE: i32 = 7;
const TESTLIB_FAILURE: i32 = 3;
/// What shells say of a program that they cannot find or run.
const CANNOT_START: [i32; 2] = [126, 127];
/// What `cmd` says instead, and the `python3` that only leads to the Microsoft Store.
const NOT_INSTALLED: i32 = 9009;
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// A dialogue this long did not stall for want of a flush.
const MANY_LINES: usize = 200;

const NEVER_STOPS: &str = "\nhelp: the dialogue is long; look for a loop that never stops asking";
pub const BOTH_WAIT: &str =
    "\nhelp: both sides may be waiting; flush the output after each line, before reading the reply";
pub const AWAITS_THE_END: &str = "\nhelp: the solution has printed nothing, and waits for the end of its input, which never comes;\n      \
    read a line at a time, as proconio does with `input_interactive!` or a `LineSource`";

/// Has `checker` rule on the output `actual`.
pub fn check(checker: &Built, runner: &mut Runner, case: &Case, actual: &Path) -> Result<Ruling> {
    let (call, feedback) = call(checker, runner, case, actual)?;
    let stdin = (checker.helper.convention == Convention::Kattis).then_some(actual);
    let run = runner
        .run(&call, stdin, checker.limits)
        .context("the checker failed")?;
    let mut ruling = ruling(checker, &run, runner::tail(&run.output)?, &feedback);
    if case.expected.is_none() && !ruling.is_accepted() {
        ruling.explanation += "\nnote: there is no answer file, so the checker got an empty one";
    }
    Ok(ruling)
}

/// Has `interactor` talk to `solution`, and blames the side that failed first. If neither did,
/// the run's output is the interactor's log, which a checker goes on to read.
pub fn interview(
    interactor: &Built,
    runner: &mut Runner,
    case: &Case,
    solution: (&Call, Limits),
) -> Result<Judgement> {
    let log = runner.scratch_file()?;
    let (call, feedback) = call(interactor, runner, case, &log)?;
    let acceptances: &[_] = match interactor.helper.convention {
        Convention::Testlib => &[Ending::Success, Ending::Status(TESTLIB_SCORE)],
        Convention::Kattis => &[Ending::Status(KATTIS_ACCEPTS)],
    };
    let dialogue = runner.converse(solution, (&call, interactor.limits), acceptances)?;
    let (mut run, has_ruled) = (
        dialogue.solution,
        dialogue.interactor.ending != Ending::Dismissed,
    );
    let theirs =
        has_ruled.then(|| ruling(interactor, &dialogue.interactor, String::new(), &feedback));
    let ruling = match (theirs, ending::ruling(&run, solution.1)) {
        (Some(theirs), _) if !theirs.is_accepted() => theirs,
        (None, Some(mut own)) if run.ending == Ending::OutOfClock => {
            let said = runner::tail(&dialogue.transcript)?;
            let has_only_listened =
                !said.is_empty() && !said.lines().any(|it| it.starts_with("> "));
            own.explanation += match said.lines().count() {
                _ if has_only_listened
                    && runner.reads_to_the_end(solution, &dialogue.interactor.output)? =>
                {
                    AWAITS_THE_END
                }
                MANY_LINES.. if !has_only_listened => NEVER_STOPS,
                _ => BOTH_WAIT,
            };
            own
        }
        (theirs, own) => own.or(theirs).unwrap_or_default(),
    };
    if run.ending == Ending::Success {
        run.output = log;
    }
    Ok(Judgement {
        ruling,
        run,
        dialogue: Some(dialogue.transcript),
    })
}

/// The command for one case, and the folder for its feedback.
fn call(jury: &Built, runner: &Runner, case: &Case, actual: &Path) -> Result<(Call, TempDir)> {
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
    let call = match jury.helper.convention {
        Convention::Testlib => jury
            .call()?
            .args([input, path::absolute(actual)?, expected]),
        Convention::Kattis => {
            let mut folder = feedback.path().as_os_str().to_owned();
            folder.push(MAIN_SEPARATOR_STR);
            jury.start()?
                .args([input, expected, folder.into()])
                .args(&jury.helper.args)
        }
    };
    Ok((call, feedback))
}

fn ruling(jury: &Built, run: &Run, printed: String, feedback: &TempDir) -> Ruling {
    let role = jury.helper.role;
    let status = match run.ending {
        Ending::Success => 0,
        Ending::Status(status) => status,
        _ => {
            let why = ending::failure(run, jury.limits)
                .unwrap_or_default()
                .explanation;
            return Ruling::new(Verdict::JuryFailed, format!("the {role} failed: {why}"));
        }
    };
    let (verdict, what) =
        match status == KATTIS_ACCEPTS && feedback.path().join("nextpass.in").exists() {
            true => (
                Verdict::JuryFailed,
                "accepts this pass and asks for another with nextpass.in, but only one pass is run"
                    .into(),
            ),
            false => meaning(jury.helper.convention, status),
        };
    let message = runner::tail(&feedback.path().join("judgemessage.txt")).unwrap_or_default();
    let said = [&message, &printed, &run.stderr].map(|it| it.trim_end());
    let said = said.iter().filter(|it| !it.is_empty()).join("\n");
    let score = score::stated_in(&said);
    let what = match (what.as_str(), score) {
        ("", None) => return Ruling::default(),
        ("", Some(_)) => "gives a score",
        (what, _) => what,
    };
    let explanation = format!("the {role} {what}\n{}", show::last_lines(&said));
    Ruling {
        score,
        ..Ruling::new(verdict, explanation.trim_end())
    }
}

/// What a jury means by `status`, and our words for it unless it plainly accepts.
fn meaning(convention: Convention, status: i32) -> (Verdict, String) {
    let failed = |how: String| (Verdict::JuryFailed, format!("failed with status {how}"));
    match (convention, status) {
        (Convention::Testlib, 0) | (Convention::Kattis, KATTIS_ACCEPTS) => Default::default(),
        (Convention::Testlib, TESTLIB_SCORE) => (Verdict::Accepted, "gives a score".into()),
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
        _ => (Verdict::WrongAnswer, format!("exited with status {status}")),
    }
}

#[cfg(test)]
mod tests {
    use super::{Convention, Verdict, meaning};

    #[test]
    fn what_windows_says_of_a_broken_checker_is_no_rejection() {
        let is_failure = |status: u32| {
            meaning(Convention::Testlib, status.cast_signed()).0 == Verdict::JuryFailed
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
