//! The process that starts, watches and ends programs for a [`Runner`](super::Runner).

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::watched::{Lifeline, Watched};
use super::{Outcome, Request, Task, dialogue, tester};

/// Serves requests until standard input closes, as it does however xtask ends.
pub fn supervise() -> Result<ExitCode> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });

    reply(Ok(scratch.path().as_os_str()));
    while let Ok(line) = requests.recv() {
        let lifeline = Lifeline::new(&requests);
        match serde_json::from_str(&line)? {
            Request::Run { task, stdin } => {
                reply(run(&task, stdin.as_deref(), &lifeline));
            }
            Request::Tested(request) => reply(tester::hold(&request, &lifeline)),
            Request::Probe { task, opening } => reply(reads_to_the_end(&task, &opening, &lifeline)),
            Request::Dialogue(request) => reply(dialogue::hold(&request, &lifeline)),
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn reply(reply: Result<impl Serialize>) {
    let reply = reply.map_err(|error| format!("{error:#}"));
    let line = serde_json::to_string(&reply).expect("replies are plain data");
    // If xtask has gone, the closed standard input says so too.
    let _ = writeln!(io::stdout(), "{line}");
}

/// Starts `task` on the file `input`.
pub fn start<'t>(task: &'t Task, input: Option<&Path>) -> Result<Watched<'t>> {
    // Files, unlike pipes, never make either side wait for the other.
    let open =
        |path: &Path| File::open(path).with_context(|| format!("cannot read {}", path.display()));
    let stdin = input
        .map(open)
        .transpose()?
        .map_or(Stdio::null(), Stdio::from);
    Watched::start(task, stdin, File::create(&*task.stdout)?.into())
}

fn run(task: &Task, input: Option<&Path>, lifeline: &Lifeline) -> Result<Outcome> {
    let mut program = start(task, input)?;
    while program.ending().is_none() {
        program.wait(lifeline)?;
        program.look(None)?;
    }
    program.finish()
}

/// Whether the program takes `opening` and far more than a pipe holds, and still waits in silence.
/// One that reads by lines or words would stumble over the rest, or answer it.
fn reads_to_the_end(task: &Task, opening: &Path, lifeline: &Lifeline) -> Result<bool> {
    let (stdin, mut pipe) = io::pipe()?;
    let text = [fs::read(opening)?, b"\n?".repeat(1 << 18)].concat();
    let mut program = Watched::start(task, stdin.into(), File::create(&*task.stdout)?.into())?;
    // The thread's result keeps the pipe open.
    let feeder = thread::spawn(move || pipe.write_all(&text).map(|()| pipe));
    let started = Instant::now();
    while program.ending().is_none() && started.elapsed() < Duration::from_millis(700) {
        lifeline.pause()?;
        program.look(None)?;
    }
    Ok(program.ending().is_none()
        && feeder.is_finished()
        && fs::metadata(&*task.stdout)?.len() == 0)
}
