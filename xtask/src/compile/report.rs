//! What Cargo says of a build.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};

use crate::subject::Subject;

pub struct Report {
    /// What was built or reused, as far as it came.
    pub artifacts: Vec<Artifact>,
    messages: Vec<CompilerMessage>,
    /// Cargo's own words, if it failed.
    failure: Option<String>,
}

impl Report {
    /// Runs `cargo`, which has to print JSON.
    pub fn of(cargo: &mut Command) -> Result<Self> {
        let output = cargo.output().context("cannot run cargo")?;
        let (mut artifacts, mut messages) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(message) => messages.push(message),
                _ => {}
            }
        }
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(Self {
            artifacts,
            messages,
            failure: (!output.status.success()).then_some(said),
        })
    }

    /// The compiler's words on the code of the subject's own package.
    pub fn warnings(&self, subject: Subject) -> Vec<String> {
        let messages = self.messages.iter();
        let own = messages.filter(|it| it.package_id == subject.package.id);
        let placed = own.filter(|it| !it.message.spans.is_empty());
        placed.flat_map(|it| it.message.rendered.clone()).collect()
    }

    /// The program that was built. An error holds the compiler's words.
    pub fn executable(self, subject: Subject) -> Result<PathBuf> {
        if let Some(said) = self.failure {
            let messages = self.messages.into_iter().map(|it| it.message);
            let errors = messages.filter(|it| it.level == DiagnosticLevel::Error);
            let errors: String = errors.flat_map(|it| it.rendered).collect();
            let why = if errors.is_empty() { said } else { errors };
            bail!(
                "{} does not build:\n{}",
                subject.target.name,
                why.trim_end()
            );
        }
        let artifacts = self.artifacts.into_iter();
        let mut own = artifacts.filter(|it| it.target.src_path == subject.target.src_path);
        let executable = own.find_map(|it| it.executable);
        Ok(executable.context("Cargo reported no program")?.into())
    }
}
