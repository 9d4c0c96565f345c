//! A case's files and all that the solution wrote, shown below its verdict.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::judge::Judgement;
use crate::problem::Case;
use crate::{cases, show};

/// How much of each file is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    FewLines,
    Everything,
}

/// What the solution wrote is copied into `folder`, to last.
pub fn of(judgement: &Judgement, case: &Case, folder: &Path, detail: Detail) -> Result<String> {
    // The text comes from the run's own file, since another run may be writing the copy.
    let shown = |title, file: &Path, lasting: &Path, line: Option<usize>| {
        let text = match (detail, line) {
            (Detail::Everything, _) => show::all_lines(file)?,
            (Detail::FewLines, Some(line)) => show::lines_around(file, line, 6)?,
            (Detail::FewLines, None) => show::last_lines(&runner::tail(file)?),
        };
        anyhow::Ok(show::section(title, Some(lasting), &text))
    };
    let kept = |title, file: &Path, ending, line| {
        shown(title, file, &keep(file, case, folder, ending)?, line)
    };

    let [in_expected, in_output] = judgement.ruling.lines.map(Some);
    let mut sections = vec![shown("input", &case.input, &case.input, Some(0))?];
    if let Some(expected) = &case.expected {
        sections.push(shown("expected output", expected, expected, in_expected)?);
    }
    sections.push(match &judgement.dialogue {
        Some(dialogue) => kept(Judgement::DIALOGUE, dialogue, "dialogue", None)?,
        None => kept("output", &judgement.run.output, "out", in_output)?,
    });
    if !judgement.run.stderr.is_empty() {
        sections.push(kept("standard error", &judgement.run.errors, "err", None)?);
    }
    Ok(sections.join("\n"))
}

/// Copies what a scorer has `drawn` into `folder`, and says where it is.
pub fn pictures(drawn: &Path, case: &Case, folder: &Path) -> Result<String> {
    let mut lines = Vec::new();
    for file in cases::files_in(drawn)? {
        let ending = file.strip_prefix(drawn)?.to_string_lossy();
        let copy = keep(&file, case, folder, &ending)?;
        lines.push(format!("picture: {}", show::printable(&show::path(&copy))));
    }
    Ok(lines.join("\n"))
}

fn keep(file: &Path, case: &Case, folder: &Path, ending: &str) -> Result<PathBuf> {
    let copy = folder.join(format!("{}.{ending}", case.name));
    fs::create_dir_all(copy.parent().unwrap_or(folder))
        .and_then(|()| fs::copy(file, &copy))
        .with_context(|| format!("cannot write {}", copy.display()))?;
    Ok(copy)
}
