//! One run of Cargo that builds something, and what it says.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message};

use crate::model::progress::{Progress, Report};

/// What a run of Cargo built or reused, as far as it came.
#[derive(Default)]
pub struct Build {
    /// Both the new and the reused.
    pub artifacts: Vec<Artifact>,
    /// The compiler's errors and warnings, unless Cargo was asked to print them itself.
    pub messages: Vec<CompilerMessage>,
    /// Cargo's own words, if it failed.
    pub failure: Option<String>,
    pub(super) scripts: Vec<BuildScript>,
}

impl Build {
    /// Runs `cargo`, which has to print JSON. Its own words also go to `report` as they come.
    pub fn of(cargo: &mut Command, report: Report) -> Result<Self> {
        cargo.stdin(Stdio::null());
        cargo.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut cargo = cargo.spawn().context("cannot run cargo")?;
        let messages = BufReader::new(cargo.stdout.take().expect("piped"));
        let progress = BufReader::new(cargo.stderr.take().expect("piped"));

        let (mut build, mut said) = (Self::default(), String::new());
        thread::scope(|scope| {
            scope.spawn(|| {
                let lines = progress.lines().map_while(Result::ok);
                for line in lines.filter(|line| !is_routine(line.trim())) {
                    said += &format!("{line}\n");
                    report(Progress::Cargo(line));
                }
            });
            for message in Message::parse_stream(messages).flatten() {
                match message {
                    Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
                    Message::CompilerMessage(message) => build.messages.push(message),
                    Message::BuildScriptExecuted(script) => build.scripts.push(script),
                    _ => {}
                }
            }
        });
        build.failure = (!cargo.wait()?.success()).then_some(said);
        Ok(build)
    }
}

/// Whether Cargo says `line` after every edit. Only other people's crates name no folder.
fn is_routine(line: &str) -> bool {
    let is_step = line.starts_with("Checking ") || line.starts_with("Compiling ");
    line.starts_with("Finished ") || (is_step && line.ends_with(')'))
}
