//! Judging a compiled bundle on the test cases.

use std::path::Path;

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};

use crate::judge::{Case, CaseFolder, Judge, Judgement, Verdict};
use crate::show;
use crate::sites::Site;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// Runs `program` on the cases of `subject`, or on those in the `chosen` folder, as `site` would.
/// Says how many it passed.
pub fn judge(
    workspace: &Workspace,
    subject: Subject,
    program: &Path,
    chosen: Option<&Path>,
    site: Option<&Site>,
) -> Result<String> {
    let folder = CaseFolder::chosen(chosen, workspace, subject);
    let cases = folder.cases_with_warnings()?;
    if cases.is_empty() {
        ensure!(chosen.is_none(), "no cases in {}", folder.places());
        // An unfinished reference can still be bundled, so its faults are only pointed out.
        return run_as_reference(workspace, subject, program).or_else(|fault| {
            eprintln!("warning: {}: {fault:#}", subject.name());
            Ok("not confirmed by the problem's cases".into())
        });
    }
    let mut judge = Judge::for_site(workspace, subject, site)?;
    let mut passed = 0;
    for case in &cases {
        let judgement = settled(judge.judge(program, case), case)?;
        passed += usize::from(is_accepted(&judgement, case)?);
    }
    Ok(tally(
        passed,
        cases.len(),
        "not judged, for want of an answer",
    ))
}

/// Runs a reference program on its solution's cases, the smallest first, until one is too hard.
fn run_as_reference(workspace: &Workspace, subject: Subject, program: &Path) -> Result<String> {
    let is_served = |solution: &Subject| {
        let reference = solution.own_helper("reference");
        reference.is_ok_and(|it| it.target == subject.target)
    };
    let solutions = Subject::contestants(subject.package).into_iter();
    let solution = solutions.filter(is_served).min_by_key(|it| it.variant());
    let solution = solution.unwrap_or(subject);
    let mut cases = CaseFolder::of(workspace, solution).cases()?;
    if cases.is_empty() {
        return Ok("no test cases to run".into());
    }
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    let mut judge = Judge::new(workspace, solution)?;
    let mut passed = 0;
    for case in &cases {
        let judgement = settled(judge.judge_reference(program, case), case)?;
        if let Verdict::TimeLimit | Verdict::MemoryLimit = judgement.verdict {
            break;
        }
        passed += usize::from(is_accepted(&judgement, case)?);
    }
    Ok(tally(
        passed,
        cases.len(),
        "too hard for it, or without an answer",
    ))
}

/// Makes an error of whatever kept `case` from being judged, other than a missing answer.
fn settled(judgement: Result<Judgement>, case: &Case) -> Result<Judgement> {
    let judgement = judgement.and_then(Judgement::unless_jury_failed);
    judgement.with_context(|| format!("cannot judge {}", show::path(&case.input)))
}

/// A case that is neither accepted nor unjudged is an error.
fn is_accepted(judgement: &Judgement, case: &Case) -> Result<bool> {
    match judgement.verdict {
        Verdict::Accepted => Ok(true),
        Verdict::Unjudged => Ok(false),
        verdict => bail!(
            "the bundle gets {verdict} on {}\n{}",
            show::path(&case.input),
            show::indented(&judgement.summary(), 2)
        ),
    }
}

fn tally(passed: usize, all: usize, excuse: &str) -> String {
    let ran = format!("ran {}", show::count(passed, "case"));
    match all - passed {
        0 => ran,
        others => format!("{ran} ({others} {excuse})"),
    }
}
