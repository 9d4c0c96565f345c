//! Judging a compiled bundle on the test cases.

use std::path::Path;

use anyhow::{Context, Result, bail};
use runner::Runner;

use crate::compile::Profile;
use crate::judge::{Judge, Judgement, Role, Verdict};
use crate::new::skeleton;
use crate::problem::{Origin, Problem};
use crate::resolve::{self, Overrides, Subject};
use crate::show;
use crate::workspace::Workspace;

/// The problem that has `subject` as its reference, with the smallest case first.
pub fn served_by(workspace: &Workspace, subject: Subject) -> Option<Problem> {
    let mut solutions = Subject::contestants(subject.package);
    solutions.sort_by_key(Subject::variant);
    let mut problems = solutions
        .into_iter()
        .flat_map(|it| resolve::problem(workspace, it, &Overrides::default()));
    let mut served = problems.find(|it| matches!(&it.reference.origin, Origin::Cargo(it) if it.source == subject.target.src_path))?;
    served
        .cases
        .sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    Some(served)
}

/// Runs `program` on the problem's cases, and says how many it passed. A reference goes on only
/// until one is too hard for it.
pub fn judge(
    workspace: &Workspace,
    problem: &Problem,
    program: &Path,
    role: Role,
) -> Result<String> {
    if problem.cases.is_empty() {
        return Ok("no test cases to run".into());
    }
    skeleton::offer(problem);
    let judge = Judge::new(workspace, problem, Profile::Release)?;
    let mut runner = Runner::start()?;
    let mut passed = 0;
    // Each case of a heuristic contest takes the whole time limit.
    let most = problem.scoring.as_ref().map_or(usize::MAX, |_| 1);
    for case in problem.cases.iter().take(most) {
        let input = show::path(&case.input);
        let judgement = judge
            .judge(&mut runner, program, role, case)
            .and_then(Judgement::unless_jury_failed);
        let judgement = judgement.with_context(|| format!("cannot judge {input}"))?;
        match judgement.ruling.verdict {
            Verdict::Accepted => passed += 1,
            Verdict::NoAnswer => {}
            Verdict::TimeLimit | Verdict::MemoryLimit if role == Role::Reference => break,
            verdict => bail!(
                "the bundle gets {verdict} on {input}\n{}",
                show::indented(&judgement.summary(), 2)
            ),
        }
    }
    let ran = format!("ran {}", show::count(passed, "case"));
    Ok(match (problem.cases.len() - passed, role) {
        (0, _) => ran,
        (others, _) if problem.scoring.is_some() => {
            format!("{ran} ({others} more are left to `test`)")
        }
        (others, Role::Solution) => format!("{ran} ({others} not judged, for want of an answer)"),
        (others, Role::Reference) => {
            format!("{ran} ({others} too hard for it, or without an answer)")
        }
    })
}
