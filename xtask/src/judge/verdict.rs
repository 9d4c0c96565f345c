//! Verdicts, and the words that explain them.

use std::fmt;
use std::path::Path;

use anstyle::AnsiColor;

use crate::runner::{self, Ending, Limits, MB, Run};
use crate::show;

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

impl Verdict {
    /// The verdict, and its explanation with a crash's last words, if `run` did not end well.
    pub fn of_failed(run: &Run, limits: Limits) -> Option<(Self, String)> {
        let (verdict, why) = Self::of_ending(run, limits)?;
        let why = format!("{why}\n{}", last_words(run));
        Some((verdict, why.trim_end().into()))
    }

    /// The verdict and its cause, if `run` did not end well.
    pub(super) fn of_ending(run: &Run, limits: Limits) -> Option<(Self, String)> {
        let crashed = |how: String| {
            // Rust aborts with these words when the system refuses it memory outright.
            let is_refused = |line: &str| line.starts_with("memory allocation of ");
            match run.stderr.lines().any(is_refused) {
                true => (Self::MemoryLimit, how),
                false => (Self::RuntimeError, how),
            }
        };
        let failure = match &run.ending {
            Ending::Success | Ending::Dismissed => return None,
            Ending::Status(status) => crashed(format!("exit status {status}")),
            Ending::Signal(signal) => crashed(format!("killed by {signal}")),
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
                let is_over =
                    |file: &Path| file.metadata().is_ok_and(|it| it.len() > limits.output);
                let stream = match (is_over(&run.output), is_over(&run.errors)) {
                    (true, _) => "standard output",
                    (_, true) => "standard error",
                    _ => "its output file",
                };
                let why = format!("wrote more than {} MiB to {stream}", limits.output / MB);
                (Self::OutputLimit, why)
            }
        };
        // A full stack usually passes the memory limit as well.
        Some(stack_overflow(run, limits).map_or(failure, |why| (Self::RuntimeError, why)))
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

/// The end of what a crashed program wrote to standard error.
pub(super) fn last_words(run: &Run) -> String {
    match run.ending {
        Ending::Status(_) | Ending::Signal(_) => show::last_lines(&run.stderr),
        _ => String::new(),
    }
}

/// Whether Rust's runtime reported a full stack.
pub(super) fn has_overflowed(run: &Run) -> bool {
    let is_report =
        |line: &str| line.starts_with("thread '") && line.ends_with(" has overflowed its stack");
    run.stderr.lines().any(is_report)
}

/// What happened and what to do, if the stack was full.
fn stack_overflow(run: &Run, limits: Limits) -> Option<String> {
    let (size, remedy) = match runner::largest_stack() {
        largest if largest < limits.stack => (
            largest,
            "is all that this system allows, though a judge may give more",
        ),
        _ => (limits.stack, "`stack-mb` in the judge metadata changes"),
    };
    let main_stack = format!("{} MB, which {remedy}", size / MB);
    has_overflowed(run).then(|| {
        format!(
            "stack overflow: look for endless recursion or a huge local array, or give it more stack\n\
             help: the main thread has {main_stack};\n      \
             a spawned thread has what `thread::Builder::stack_size` gave it, or else 2 MB"
        )
    })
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
