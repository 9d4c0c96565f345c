//! The process that starts, watches and ends programs for a [`Runner`](super::Runner).

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::family::Family;
use super::{Ending, Limits, Reply, Request, Usage};

/// How often a running program's time and memory are looked up.
const SAMPLE_EVERY: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);

/// Serves requests until standard input closes, as it does however xtask ends.
pub fn supervise() -> Result<ExitCode> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });

    send(&scratch.path().as_os_str());
    while let Ok(line) = requests.recv() {
        let outcome = watch(&serde_json::from_str(&line)?, &requests);
        send::<Reply>(&outcome.map_err(|error| format!("{error:#}")));
    }
    Ok(ExitCode::SUCCESS)
}

fn send<T: Serialize>(reply: &T) {
    let line = serde_json::to_string(reply).expect("replies are plain data");
    // If xtask has gone, the closed standard input says so too.
    let _ = writeln!(io::stdout(), "{line}");
}

fn watch(request: &Request, lifeline: &Receiver<String>) -> Result<(Ending, Usage)> {
    let limits = &request.limits;
    let open = |path| File::options().write(true).open(path);
    let outputs = [open(&request.stdout)?, open(&request.stderr)?];
    let written = || {
        let sizes = outputs.iter().flat_map(File::metadata);
        sizes.map(|file| file.len()).max().unwrap_or(0)
    };
    let family = Family::start(&mut command(request, &outputs)?);
    let mut family =
        family.with_context(|| format!("cannot run {}", request.program.path.display()))?;

    let started = Instant::now();
    let mut sampled = started;
    let mut stopped = None;
    while stopped.is_none() && !family.has_ended() {
        // Short runs are noticed at once, and long ones are left in peace.
        let pause = (started.elapsed() / 8).clamp(SHORTEST_PAUSE, SAMPLE_EVERY / 2);
        if lifeline.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
            break;
        }
        if sampled.elapsed() >= SAMPLE_EVERY {
            sampled = Instant::now();
            let is_late = started.elapsed() > limits.clock();
            stopped = limit_passed(limits, family.usage(), written())
                .or(is_late.then_some(Ending::OutOfClock));
        }
    }

    let (status, usage) = family.end()?;
    let ending = stopped.or(limit_passed(limits, usage, written()));
    Ok((ending.unwrap_or_else(|| ending_of(status)), usage))
}

fn command(request: &Request, [stdout, stderr]: &[File; 2]) -> Result<Command> {
    let mut command = Command::new(&request.program.path);
    command.args(&request.program.args);
    if let Some(folder) = &request.program.folder {
        command.current_dir(folder);
    }
    // A backtrace costs time and memory that a judge would not see.
    command.env_remove("RUST_BACKTRACE");
    // Files, unlike pipes, never make either side wait for the other.
    command.stdin(match request.stdin.as_ref().map(Path::new) {
        Some(path) => File::open(path)
            .with_context(|| format!("cannot read {}", path.display()))?
            .into(),
        None => Stdio::null(),
    });
    command.stdout(stdout.try_clone()?);
    command.stderr(stderr.try_clone()?);
    Ok(command)
}

fn limit_passed(limits: &Limits, usage: Usage, written: u64) -> Option<Ending> {
    if written > limits.output {
        Some(Ending::OutOfOutput)
    } else if usage.memory > Some(limits.memory) {
        Some(Ending::OutOfMemory)
    } else {
        (usage.cpu > limits.cpu).then_some(Ending::OutOfCpu)
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Success,
        Some(code) => Ending::Status(code),
        None => Ending::Signal(status.to_string().replacen(':', "", 1)),
    }
}
