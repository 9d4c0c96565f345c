//! Judging a compiled bundle on the test cases.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::judge::{CaseFolder, Judge, Judgement, Verdict};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// Runs `program` on the cases of `subject`, and says how many it passed.
pub fn run(workspace: &Workspace, subject: Subject, program: &Path) -> Result<String> {
    let cases = CaseFolder::of(workspace, subject).cases()?;
    if cases.is_empty() {
        return Ok("no test cases to run".into());
    }
    let mut judge = Judge::new(workspace, subject.package)?;
    let mut passed = 0;
    for case in &cases {
        let judgement = judge
            .judge(program, case)
            .and_then(Judgement::unless_jury_failed);
        let judgement =
            judgement.with_context(|| format!("cannot judge {}", show::path(&case.input)))?;
        ensure!(
            matches!(judgement.verdict, Verdict::Accepted | Verdict::Unjudged),
            "the bundle gets {} on {}\n{}",
            judgement.verdict,
            show::path(&case.input),
            show::indented(&judgement.summary(), 2)
        );
        passed += usize::from(judgement.verdict == Verdict::Accepted);
    }
    let ran = format!("ran {}", show::count(passed, "case"));
    Ok(match cases.len() - passed {
        0 => ran,
        unjudged => format!("{ran} ({unjudged} not judged, for want of an answer)"),
    })
}
