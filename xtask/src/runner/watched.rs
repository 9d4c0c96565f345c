//! One running program, kept within its limits by the supervisor.

use std::fs::{self, File};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::chain;

use super::family::{self, Family};
use super::{Ending, Outcome, Task, Usage};

/// How often a running program's time and memory are looked up.
const SAMPLE_EVERY: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);

/// The line from xtask, which closes when xtask ends.
pub struct Lifeline<'a> {
    requests: &'a Receiver<String>,
    started: Instant,
}

impl<'a> Lifeline<'a> {
    pub fn new(requests: &'a Receiver<String>) -> Self {
        let started = Instant::now();
        Self { requests, started }
    }

    /// Waits a moment. Short runs are noticed at once, and long ones are left in peace.
    pub fn pause(&self) -> Result<()> {
        let pause = (self.started.elapsed() / 8).clamp(SHORTEST_PAUSE, SAMPLE_EVERY / 2);
        let heard = self.requests.recv_timeout(pause);
        ensure!(
            heard != Err(RecvTimeoutError::Disconnected),
            "xtask has gone"
        );
        Ok(())
    }
}

/// Dropping it ends the program.
pub struct Watched<'j> {
    task: &'j Task,
    /// `None` once it has ended.
    family: Option<Family>,
    ending: Option<Ending>,
    usage: Usage,
    clock: Instant,
    sampled: Instant,
}

impl<'j> Watched<'j> {
    pub fn start(task: &'j Task, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let program = &task.program;
        let mut command = Command::new(&program.path);
        command.args(&program.args);
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        // A backtrace costs time and memory that a judge would not see.
        match program.wants_backtrace {
            true => command.env("RUST_BACKTRACE", "1"),
            false => command.env_remove("RUST_BACKTRACE"),
        };
        command.stdin(stdin).stdout(stdout);
        command.stderr(File::create(&task.stderr)?);
        let family = Family::start(&mut command, task.limits.stack);
        let family = family.with_context(|| format!("cannot run {}", program.path.display()))?;
        Ok(Self {
            task,
            family: Some(family),
            ending: None,
            usage: Usage::default(),
            clock: Instant::now(),
            sampled: Instant::now(),
        })
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The CPU time at the last look.
    pub fn cpu(&self) -> Duration {
        self.usage.cpu
    }

    pub fn restart_clock(&mut self) {
        self.clock = Instant::now();
    }

    /// Keeps `time` off its clock.
    pub fn excuse(&mut self, time: Duration) {
        self.clock += time;
    }

    /// Ends the program as out of time, in the place of its `partner`, which ran out serving it.
    pub fn take_blame_from(&mut self, partner: &mut Self) -> Result<()> {
        partner.ending = Some(Ending::Dismissed);
        self.end(Some(Ending::OutOfClock))
    }

    /// Notices if the program has ended, and ends it if it has passed a limit.
    /// What its `partner` in a dialogue uses is not charged to it.
    pub fn look(&mut self, partner: Option<&Self>) -> Result<()> {
        let Some(family) = &mut self.family else {
            return Ok(());
        };
        if family.has_ended() {
            return self.end(None);
        }
        if self.sampled.elapsed() >= SAMPLE_EVERY {
            self.sampled = Instant::now();
            self.usage = family.usage(partner.and_then(|it| it.family.as_ref()));
            let is_late = self.clock.elapsed() > self.task.limits.clock();
            if let Some(why) = self
                .limit_passed()
                .or(is_late.then_some(Ending::OutOfClock))
            {
                return self.end(Some(why));
            }
        }
        Ok(())
    }

    /// Ends the program, if it still runs.
    pub fn dismiss(&mut self) -> Result<()> {
        self.end(Some(Ending::Dismissed))
    }

    /// Ends all stray children too, so a partner must have ended before.
    pub fn finish(mut self) -> Result<Outcome> {
        self.dismiss()?;
        family::end_strays(&mut self.usage);
        let ending = match self.ending.take().expect("it has ended") {
            own @ (Ending::Success | Ending::Status(_) | Ending::Signal(_)) => {
                self.limit_passed().unwrap_or(own)
            }
            imposed => imposed,
        };
        Ok((ending, self.usage))
    }

    fn end(&mut self, why: Option<Ending>) -> Result<()> {
        if let Some(family) = self.family.take() {
            let (status, usage) = family.end()?;
            self.usage = usage;
            self.ending = Some(why.unwrap_or_else(|| ending_of(status)));
        }
        Ok(())
    }

    fn limit_passed(&self) -> Option<Ending> {
        let Task {
            limits,
            program,
            stdout,
            stderr,
        } = self.task;
        let mut outputs = chain!([stdout, stderr], &program.output_file).flat_map(fs::metadata);
        if outputs.any(|file| file.len() > limits.output) {
            Some(Ending::OutOfOutput)
        } else if self.usage.memory > Some(limits.memory) {
            Some(Ending::OutOfMemory)
        } else {
            (self.usage.cpu > limits.cpu).then_some(Ending::OutOfCpu)
        }
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        if self.ending.is_none() {
            // The error that led here is the one to report.
            let _ = self.dismiss();
            family::end_strays(&mut self.usage);
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Success,
        Some(code) => Ending::Status(code),
        None => Ending::Signal(status.to_string().replacen(':', "", 1)),
    }
}
