//! Judging a compiled bundle on the test cases.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::judge::{self, Judge, Verdict};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// Runs `program` on the cases of `subject`, and says how many it passed.
pub fn run(workspace: &Workspace, subject: Subject, program: &Path) -> Result<String> {
    let cases = judge::cases(&subject.case_folder(workspace))?;
    if cases.is_empty() {
        return Ok("no test cases to run".into());
    }
    let mut judge = Judge::new(workspace, subject.package)?;
    let mut passed = 0;
    for case in &cases {
        let judgement = judge.judge(program, case)?;
        ensure!(
            matches!(judgement.verdict, Verdict::Accepted | Verdict::Unjudged),
            "the bundle gets {} on {}\n{}",
            judgement.verdict,
            show::path(&case.input),
            show::indented(&judgement.explanation, 2)
        );
        passed += usize::from(judgement.verdict == Verdict::Accepted);
    }
    let ran = format!("ran {}", show::count(passed, "case"));
    Ok(match cases.len() - passed {
        0 => ran,
        unjudged => format!("{ran} ({unjudged} not judged, for want of an answer)"),
    })
}
