//! A case's files and all that the solution wrote, shown below its verdict.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::judge::Judgement;
use crate::problem::Case;
use crate::{runner, show};

/// How much of each file is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    FewLines,
    Everything,
}

/// What the solution wrote is copied into `folder`, to last.
pub fn of(judgement: &Judgement, case: &Case, folder: &Path, detail: Detail) -> Result<String> {
    let keep = |file: &Path, extension| -> Result<PathBuf> {
        let copy = folder.join(format!("{}.{extension}", case.name));
        fs::create_dir_all(copy.parent().unwrap_or(folder))
            .and_then(|()| fs::copy(file, &copy))
            .with_context(|| format!("cannot write {}", copy.display()))?;
        Ok(copy)
    };
    let start: fn(&Path) -> Result<String> = |file| show::first_lines(file, 6);
    let end = |file: &Path| Ok(show::last_lines(&runner::tail(file)?));
    // The text comes from the run's own file, since another run may be writing the copy.
    let shown = |title, file: &Path, lasting: &Path, cut: fn(&Path) -> Result<String>| {
        let text = match detail {
            Detail::FewLines => cut(file)?,
            Detail::Everything => show::all_lines(file)?,
        };
        anyhow::Ok(show::section(title, Some(lasting), &text))
    };
    let kept =
        |title, file: &Path, extension, cut| shown(title, file, &keep(file, extension)?, cut);

    let mut sections = vec![shown("input", &case.input, &case.input, start)?];
    if let Some(expected) = &case.expected {
        sections.push(shown("expected output", expected, expected, start)?);
    }
    sections.push(match &judgement.dialogue {
        Some(dialogue) => kept(Judgement::DIALOGUE, dialogue, "dialogue", end)?,
        None => kept("output", &judgement.run.output, "out", start)?,
    });
    if !judgement.run.stderr.is_empty() {
        sections.push(kept("standard error", &judgement.run.errors, "err", end)?);
    }
    Ok(sections.join("\n"))
}
