//! Verdicts, and what comes with them.

use std::fmt;

use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use itertools::Itertools;
use runner::{Ending, Run, ScratchFile};

use crate::show;

/// Displays as the judges' abbreviation.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// The run ended well, and there is nothing to compare its output with.
    NoAnswer,
    /// A checker, an interactor or a case's file is at fault, and not the solution.
    JuryFailed,
}

/// A verdict and the reason for it. The default accepts.
#[derive(Default)]
pub struct Ruling {
    pub verdict: Verdict,
    /// A few printable lines on what went wrong, or on the score.
    pub explanation: String,
    pub score: Option<f64>,
    /// The index of the first wrong line, in the expected output and in the actual one.
    pub lines: [usize; 2],
}

/// A run and the ruling on it.
pub struct Judgement {
    pub ruling: Ruling,
    /// Its output is what the verdict is about, wherever the solution wrote that.
    pub run: Run,
    /// What the solution and the interactor said.
    pub dialogue: Option<ScratchFile>,
}

impl Verdict {
    /// The abbreviation in a column of three, coloured for printing through `anstream`.
    pub fn badge(self) -> String {
        let colour = match self {
            Self::Accepted => AnsiColor::Green,
            Self::NoAnswer | Self::JuryFailed => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let style = colour.on_default().bold();
        format!("{style}{self:<3}{style:#}")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
            Self::NoAnswer | Self::JuryFailed => "??",
        })
    }
}

impl Ruling {
    pub fn new(verdict: Verdict, explanation: impl Into<String>) -> Self {
        Self {
            verdict,
            explanation: explanation.into(),
            ..Self::default()
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Why the output is wrong, if it is. A checker's own failure is an error.
    pub fn objection(self) -> Result<Option<String>> {
        ensure!(self.verdict != Verdict::JuryFailed, self.explanation);
        Ok((!self.is_accepted()).then_some(self.explanation))
    }
}

impl Judgement {
    pub const DIALOGUE: &str = "dialogue (> from the solution, < to it)";

    /// Makes an error of a checker's or an interactor's own failure.
    pub fn unless_jury_failed(self) -> Result<Self> {
        ensure!(
            self.ruling.verdict != Verdict::JuryFailed,
            self.ruling.explanation
        );
        Ok(self)
    }

    /// The explanation, with a crash's last words and the end of the dialogue.
    pub fn summary(&self) -> String {
        let dialogue = self.dialogue.iter().flat_map(|file| runner::tail(file));
        let dialogue =
            dialogue.map(|text| show::section(Self::DIALOGUE, None, &show::last_lines(&text)));
        let parts = [self.ruling.explanation.clone(), last_words(&self.run)].into_iter();
        parts
            .chain(dialogue)
            .filter(|part| !part.is_empty())
            .join("\n")
    }
}

/// The end of what a crashed program wrote to standard error.
pub(super) fn last_words(run: &Run) -> String {
    match run.ending {
        Ending::Status(_) | Ending::Signal(_) => show::last_lines(&run.stderr),
        _ => String::new(),
    }
}
