//! What the way in which a run ended means for its verdict.

use std::path::Path;

use runner::{Ending, Limits, MB, Run};

use super::judgement::{Ruling, Verdict, last_words};

/// The ruling, with a crash's last words, if `run` did not end well.
pub fn failure(run: &Run, limits: Limits) -> Option<Ruling> {
    let ruling = ruling(run, limits)?;
    let why = format!("{}\n{}", ruling.explanation, last_words(run));
    Some(Ruling::new(ruling.verdict, why.trim_end()))
}

/// The ruling, if `run` did not end well.
pub fn ruling(run: &Run, limits: Limits) -> Option<Ruling> {
    let crashed = |how: String| {
        // Rust aborts with these words when the system refuses it memory outright.
        let is_refused = |line: &str| line.starts_with("memory allocation of ");
        match run.stderr.lines().any(is_refused) {
            true => (Verdict::MemoryLimit, how),
            false => (Verdict::RuntimeError, how),
        }
    };
    let failure = match &run.ending {
        Ending::Success | Ending::Dismissed => return None,
        Ending::Status(status) => crashed(format!("exit status {status}")),
        Ending::Signal(signal) => crashed(format!("killed by {signal}")),
        Ending::OutOfCpu => (
            Verdict::TimeLimit,
            format!("used more than {} ms of CPU time", limits.cpu.as_millis()),
        ),
        Ending::OutOfClock => (
            Verdict::TimeLimit,
            format!(
                "still running after {} ms on the clock",
                limits.clock().as_millis()
            ),
        ),
        Ending::OutOfMemory => (
            Verdict::MemoryLimit,
            format!("used more than {} MB of memory", limits.memory / MB),
        ),
        Ending::OutOfOutput => {
            let is_over = |file: &Path| file.metadata().is_ok_and(|it| it.len() > limits.output);
            let stream = match (is_over(&run.output), is_over(&run.errors)) {
                (true, _) => "standard output",
                (_, true) => "standard error",
                _ => "its output file",
            };
            let why = format!("wrote more than {} MiB to {stream}", limits.output / MB);
            (Verdict::OutputLimit, why)
        }
    };
    // A full stack usually passes the memory limit as well.
    let (verdict, why) =
        stack_overflow(run, limits).map_or(failure, |why| (Verdict::RuntimeError, why));
    Some(Ruling::new(verdict, why))
}

/// Whether Rust's runtime reported a full stack.
pub fn has_overflowed(run: &Run) -> bool {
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
