//! The process that starts, watches and ends programs for a [`Runner`](super::Runner).

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use serde::Serialize;

use super::watched::{Lifeline, Watched};
use super::{Outcome, Request, Task, dialogue};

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
                reply(run(&task, stdin.as_ref().map(Path::new), &lifeline));
            }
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

fn run(task: &Task, input: Option<&Path>, lifeline: &Lifeline) -> Result<Outcome> {
    // Files, unlike pipes, never make either side wait for the other.
    let stdin = match input {
        Some(path) => File::open(path)
            .with_context(|| format!("cannot read {}", path.display()))?
            .into(),
        None => Stdio::null(),
    };
    let mut program = Watched::start(task, stdin, File::create(&task.stdout)?.into())?;
    while program.ending().is_none() {
        lifeline.pause()?;
        program.look(None)?;
    }
    program.finish()
}
