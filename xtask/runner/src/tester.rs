//! A contest's tester, which starts the solution itself.
//!
//! It is told to start a stand-in, which is one more copy of xtask. That runs the solution on the
//! tester's own pipes, keeps it within its limits, and writes down what it alone has used.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::sync::mpsc;
use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::watched::{Lifeline, Watched};
use super::{Ending, Outcome, Task, Usage, Word, supervisor};

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub tester: Task,
    pub input: Word,
    /// Its `stdout` takes the stand-in's reports, since its real output is the tester's pipe.
    pub solution: Task,
    /// Holds `solution` for the stand-in, which keeps it locked for as long as it lives.
    pub order: Word,
}

/// Returns the solution's outcome and the tester's, and whether the solution ended first.
pub fn hold(request: &Request, lifeline: &Lifeline) -> Result<([Outcome; 2], bool)> {
    let Request {
        tester,
        solution,
        order,
        ..
    } = request;
    fs::write(&**order, serde_json::to_string(solution)?)?;
    let report = || {
        let reports = fs::read_to_string(&*solution.stdout).unwrap_or_default();
        let last = reports
            .lines()
            .rev()
            .find_map(|it| serde_json::from_str(it).ok());
        last.unwrap_or((
            Ending::Dismissed,
            Usage {
                memory: Some(0),
                ..Usage::default()
            },
        ))
    };
    let is_standing_in = || File::open(&**order).is_ok_and(|it| it.try_lock_shared().is_err());

    let (started, mut ended_first) = (Instant::now(), None);
    let mut tester = supervisor::start(tester, Some(&request.input))?;
    while tester.ending().is_none() {
        lifeline.pause()?;
        // Time in which either side computes is no sign that both are waiting.
        if started.elapsed().saturating_sub(tester.cpu()) > solution.limits.clock() {
            tester.look(None)?;
            let stuck = (
                Ending::OutOfClock,
                Usage {
                    clock: started.elapsed(),
                    ..report().1
                },
            );
            return Ok(([stuck, tester.finish()?], ended_first != Some(false)));
        }
        if !tester.has_exited() {
            tester.enforce_limits(None)?;
            continue;
        }
        ended_first.get_or_insert_with(|| report().0 != Ending::Dismissed);
        // A tester need not wait for the solution, which can still fail.
        if !is_standing_in() {
            tester.look(None)?;
        }
    }
    let tester = tester.finish()?;
    Ok(([report(), tester], ended_first == Some(true)))
}

/// Runs the solution in `order`. It reports as it goes, since the tester may kill it at any time.
pub fn stand_in(order: &Path) -> Result<ExitCode> {
    let task: Task = serde_json::from_slice(&fs::read(order)?)?;
    let lock = File::open(order)?;
    let _ = lock.lock();
    let mut reports = File::create(&*task.stdout)?;
    let mut report = |it: &Outcome| {
        anyhow::Ok(reports.write_all((serde_json::to_string(it)? + "\n").as_bytes())?)
    };

    let (_open, silence) = mpsc::channel();
    let lifeline = Lifeline::new(&silence);
    let mut solution = Watched::start(&task, Stdio::inherit(), Stdio::inherit())?;
    while solution.ending().is_none() {
        lifeline.pause()?;
        // Only the supervisor can tell waiting for the tester from being stuck.
        solution.restart_clock();
        solution.look(None)?;
        if solution.usage().memory.is_some() {
            report(&(Ending::Dismissed, solution.usage()))?;
        }
    }
    let outcome = solution.finish()?;
    report(&outcome)?;
    Ok(ExitCode::from(u8::from(outcome.0 != Ending::Success)))
}
