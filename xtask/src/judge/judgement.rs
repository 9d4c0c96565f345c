//! A verdict on one case, and the evidence for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use tempfile::TempPath;

use super::jury::{Interview, Ruling};
use super::verdict::last_words;
use super::{Case, Verdict};
use crate::runner::{self, Ending, Limits, Run};
use crate::show;

const DIALOGUE: &str = "dialogue (> from the solution, < to it)";

/// A dialogue this long did not stall for want of a flush.
const MANY_LINES: usize = 200;

pub struct Judgement {
    pub verdict: Verdict,
    /// A few printable lines on what went wrong, or on the score.
    pub explanation: String,
    /// Its output is what the verdict is about, wherever the solution wrote that.
    pub run: Run,
    /// What the solution and the interactor said.
    pub dialogue: Option<TempPath>,
    jury_failed: bool,
}

/// How much of each file is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    FewLines,
    Everything,
}

impl Judgement {
    /// A run that has no verdict yet.
    pub(super) fn open(run: Run) -> Self {
        Self {
            verdict: Verdict::Unjudged,
            explanation: String::new(),
            run,
            dialogue: None,
            jury_failed: false,
        }
    }

    /// Blames the side that failed first, and stays open if neither did.
    pub(super) fn of_dialogue(interview: Interview, limits: Limits) -> Result<Self> {
        let mut judgement = Self::open(interview.solution);
        match (interview.ruling, Verdict::of_ending(&judgement.run, limits)) {
            (Some(ruling @ (Ruling::Rejected(_) | Ruling::Failed(_))), _) => {
                judgement.follow(ruling)
            }
            (None, Some((verdict, why))) if judgement.run.ending == Ending::OutOfClock => {
                let help = match runner::tail(&interview.transcript)?.lines().count() {
                    MANY_LINES.. => "the dialogue is long; look for a loop that never stops asking",
                    _ => {
                        "both sides may be waiting; flush the output after each line, before reading the reply"
                    }
                };
                judgement.give(verdict, format!("{why}\nhelp: {help}"));
            }
            (_, Some((verdict, why))) => judgement.give(verdict, why),
            (Some(Ruling::Accepted(score)), None) => judgement.explanation = score,
            (None, None) => {}
        }
        judgement.dialogue = Some(interview.transcript);
        Ok(judgement)
    }

    pub(super) fn is_open(&self) -> bool {
        self.verdict == Verdict::Unjudged && !self.jury_failed
    }

    pub(super) fn give(&mut self, verdict: Verdict, explanation: String) {
        (self.verdict, self.explanation) = (verdict, explanation);
    }

    pub(super) fn follow(&mut self, ruling: Ruling) {
        self.jury_failed = matches!(ruling, Ruling::Failed(_));
        match ruling {
            // An interactor's score stands, unless the checker gives another.
            Ruling::Accepted(score) if score.is_empty() => self.verdict = Verdict::Accepted,
            Ruling::Accepted(score) => self.give(Verdict::Accepted, score),
            Ruling::Rejected(why) => self.give(Verdict::WrongAnswer, why),
            Ruling::Failed(why) => self.give(Verdict::Unjudged, why),
        }
    }

    /// Makes an error of a checker's or an interactor's own failure.
    pub fn unless_jury_failed(self) -> Result<Self> {
        ensure!(!self.jury_failed, self.explanation);
        Ok(self)
    }

    /// The explanation, with a crash's last words and the end of the dialogue.
    pub fn summary(&self) -> String {
        let dialogue = self.dialogue.iter().flat_map(|file| runner::tail(file));
        let dialogue = dialogue.map(|text| section(DIALOGUE, None, &show::last_lines(&text)));
        let parts = [self.explanation.clone(), last_words(&self.run)];
        parts
            .into_iter()
            .chain(dialogue)
            .filter(|part| !part.is_empty())
            .join("\n")
    }

    /// The case's files and all that the solution wrote, which is copied into `folder` to last.
    pub fn evidence(&self, case: &Case, folder: &Path, detail: Detail) -> Result<String> {
        let keep = |file: &Path, extension| -> Result<PathBuf> {
            let copy = folder.join(format!("{}.{extension}", case.name));
            fs::create_dir_all(copy.parent().unwrap_or(folder))
                .and_then(|()| fs::copy(file, &copy))
                .with_context(|| format!("cannot write {}", copy.display()))?;
            Ok(copy)
        };
        let start: fn(&Path) -> Result<String> = show::first_lines;
        let end = |file: &Path| Ok(show::last_lines(&runner::tail(file)?));
        // The text comes from the run's own file, since another run may be writing the copy.
        let shown = |title, file: &Path, lasting: &Path, cut: fn(&Path) -> Result<String>| {
            let text = match detail {
                Detail::FewLines => cut(file)?,
                Detail::Everything => show::all_lines(file)?,
            };
            anyhow::Ok(section(title, Some(lasting), &text))
        };
        let kept =
            |title, file: &Path, extension, cut| shown(title, file, &keep(file, extension)?, cut);

        let mut sections = vec![shown("input", &case.input, &case.input, start)?];
        if let Some(expected) = &case.expected {
            sections.push(shown("expected output", expected, expected, start)?);
        }
        sections.push(match &self.dialogue {
            Some(dialogue) => kept(DIALOGUE, dialogue, "dialogue", end)?,
            None => kept("output", &self.run.output, "out", start)?,
        });
        if !self.run.stderr.is_empty() {
            sections.push(kept("standard error", &self.run.errors, "err", end)?);
        }
        Ok(sections.join("\n"))
    }
}

fn section(title: &str, file: Option<&Path>, text: &str) -> String {
    let path = file.map(|file| format!(" {}", show::printable(&show::path(file))));
    let text = if text.is_empty() { "(nothing)" } else { text };
    format!(
        "{title}:{}\n{}",
        path.unwrap_or_default(),
        show::indented(text, 2)
    )
}
