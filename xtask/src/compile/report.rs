//! What Cargo says of a build.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bundler::Build;
use cargo_metadata::diagnostic::DiagnosticLevel;

use crate::subject::Subject;

pub struct Report(pub Build);

impl Report {
    /// The compiler's words on the code of the subject's own package.
    pub fn warnings(&self, subject: Subject) -> Vec<String> {
        let messages = self.0.messages.iter();
        let own = messages.filter(|it| it.package_id == subject.package.id);
        let placed = own.filter(|it| !it.message.spans.is_empty());
        placed.flat_map(|it| it.message.rendered.clone()).collect()
    }

    /// The program that was built. An error holds the compiler's words.
    pub fn executable(self, subject: Subject) -> Result<PathBuf> {
        if let Some(said) = self.0.failure {
            let messages = self.0.messages.into_iter().map(|it| it.message);
            let errors = messages.filter(|it| it.level == DiagnosticLevel::Error);
            let errors: String = errors.flat_map(|it| it.rendered).collect();
            let why = if errors.is_empty() { said } else { errors };
            bail!(
                "{} does not build:\n{}",
                subject.target.name,
                why.trim_end()
            );
        }
        let artifacts = self.0.artifacts.into_iter();
        let mut own = artifacts.filter(|it| it.target.src_path == subject.target.src_path);
        let executable = own.find_map(|it| it.executable);
        Ok(executable.context("Cargo reported no program")?.into())
    }
}
