//! Verdicts, and the words that explain them.

use std::fmt;

use anstyle::AnsiColor;
use itertools::Itertools;

use crate::runner::{Ending, Limits, MB, Run};
use crate::show::last_lines;

/// Displays as the judges' abbreviation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// The case has no expected answer, or a fault of the set-up kept it from being judged.
    Unjudged,
}

/// A verdict on one case.
pub struct Judgement {
    pub verdict: Verdict,
    /// A few printable lines on what went wrong; empty if nothing did.
    pub explanation: String,
    pub run: Run,
}

impl Verdict {
    /// The verdict and its explanation, if `run` did not come to a good end.
    pub fn of_failed(run: &Run, limits: Limits) -> Option<(Self, String)> {
        let crashed = |how: &str| {
            // Rust aborts with these words when the system refuses it memory outright.
            let is_refused = |line: &str| line.starts_with("memory allocation of ");
            let verdict = match run.stderr.lines().any(is_refused) {
                true => Self::MemoryLimit,
                false => Self::RuntimeError,
            };
            // Programs run without that variable, so the advice would not help.
            let is_advice = |line: &str| line.starts_with("note: run with `RUST_BACKTRACE");
            let said = run
                .stderr
                .lines()
                .filter(|line| !is_advice(line))
                .join("\n");
            let why = format!("{how}\n{}", last_lines(&said));
            (verdict, why.trim_end().into())
        };
        Some(match &run.ending {
            Ending::Success => return None,
            Ending::Status(status) => crashed(&format!("exit status {status}")),
            Ending::Signal(signal) => crashed(&format!("killed by {signal}")),
            Ending::OutOfCpu => (
                Self::TimeLimit,
                format!("used more than {} ms of CPU time", limits.cpu.as_millis()),
            ),
            Ending::OutOfClock => (
                Self::TimeLimit,
                format!(
                    "still running after {} ms on the clock",
                    limits.clock().as_millis()
                ),
            ),
            Ending::OutOfMemory => (
                Self::MemoryLimit,
                format!("used more than {} MB of memory", limits.memory / MB),
            ),
            Ending::OutOfOutput => {
                let written = run.output.metadata().map_or(0, |file| file.len());
                let stream = if written > limits.output {
                    "output"
                } else {
                    "error"
                };
                let why = format!(
                    "wrote more than {} MiB to standard {stream}",
                    limits.output / MB
                );
                (Self::OutputLimit, why)
            }
        })
    }

    /// The abbreviation in a column of three, coloured for printing through `anstream`.
    pub fn badge(self) -> String {
        let colour = match self {
            Self::Accepted => AnsiColor::Green,
            Self::Unjudged => AnsiColor::Yellow,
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
            Self::Unjudged => "??",
        })
    }
}
