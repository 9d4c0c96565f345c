//! One running program, kept within its limits by the supervisor.

use std::fs::File;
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
        self.listen(pause)
    }

    fn listen(&self, time: Duration) -> Result<()> {
        let heard = self.requests.recv_timeout(time);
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
    started: Instant,
    /// Later than `started` by the time that it is excused.
    clock: Instant,
    sampled: Instant,
}

impl<'j> Watched<'j> {
    pub fn start(task: &'j Task, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let program = &task.program;
        let mut command = Command::new(&*program.path);
        command.args(program.args.iter().map(|it| &**it));
        if let Some(folder) = &program.folder {
            command.current_dir(&**folder);
        }
        command.envs(program.wants_backtrace.then_some(("RUST_BACKTRACE", "1")));
        command.stdin(stdin).stdout(stdout);
        command.stderr(File::create(&*task.stderr)?);
        let family = Family::start(&mut command, task.limits.stack, !program.is_unmeasured);
        let family = family.with_context(|| format!("cannot run {}", program.path.display()))?;
        Ok(Self {
            task,
            family: Some(family),
            ending: None,
            usage: Usage::default(),
            started: Instant::now(),
            clock: Instant::now(),
            sampled: Instant::now(),
        })
    }

    /// Waits a moment, and where the system can tell, no longer than the program runs.
    pub fn wait(&self, lifeline: &Lifeline) -> Result<()> {
        match self
            .family
            .as_ref()
            .and_then(|it| it.wait(SAMPLE_EVERY / 2))
        {
            Some(()) => lifeline.listen(Duration::ZERO),
            None => lifeline.pause(),
        }
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// What it had used at the last look.
    pub fn usage(&self) -> Usage {
        self.usage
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
        match self.has_exited() {
            true => self.end(None),
            false => self.enforce_limits(partner),
        }
    }

    /// Whether the program itself is over, whatever its children do.
    pub fn has_exited(&mut self) -> bool {
        self.family.as_mut().is_none_or(Family::has_ended)
    }

    pub fn enforce_limits(&mut self, partner: Option<&Self>) -> Result<()> {
        if let Some(family) = &self.family
            && self.sampled.elapsed() >= SAMPLE_EVERY
        {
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
            self.usage = Usage {
                clock: self.started.elapsed(),
                ..usage
            };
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
        let mut outputs =
            chain!([stdout, stderr], &program.output_file).flat_map(|it| it.metadata());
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
