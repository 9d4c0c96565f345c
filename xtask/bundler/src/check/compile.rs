//! Compiling a bundle as a judge would.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::rejection::Origins;
use crate::cargo::diagnostics;
use crate::cargo::pinned::Project;
use crate::emit::print::Printed;
use crate::model::edition::Edition;
use crate::model::progress::Report;
use crate::model::refusal::Error;
use crate::model::sources::Sources;

/// What the judge adds to a bare `rustc -O`.
pub struct JudgeBuild {
    pub cfgs: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Its own crates, if the bundle names any.
    pub crates: Option<Project>,
}

/// A rustc that stands in for the judge's.
pub struct Compiler {
    program: PathBuf,
    folder: PathBuf,
    version: String,
}

impl Compiler {
    /// The compiler `program`, run in `folder`, by which rustup picks the toolchain.
    pub fn new(program: PathBuf, folder: PathBuf) -> Result<Self, Error> {
        let ask = || {
            let mut rustc = Command::new(&program);
            let output = rustc.arg("--version").current_dir(&folder).output()?;
            ensure!(output.status.success(), "it ended with {}", output.status);
            let said = String::from_utf8_lossy(&output.stdout);
            Ok(said.split_whitespace().take(2).join(" "))
        };
        let version =
            ask().with_context(|| format!("cannot run the compiler {}", program.display()))?;
        Ok(Self {
            program,
            folder,
            version,
        })
    }

    /// Such as `rustc 1.95.0`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Compiles `printed` in `folder` as `judge` would, and returns the program.
    pub(crate) fn compile(
        &self,
        printed: &Printed,
        sources: &Sources,
        edition: Edition,
        judge: &JudgeBuild,
        folder: &Path,
        report: Report,
    ) -> Result<PathBuf> {
        let source = folder.join("main.rs");
        let program = folder.join(format!("main{EXE_SUFFIX}"));
        fs::create_dir_all(folder)?;
        fs::write(&source, &printed.text)?;
        let mut rustc = Command::new(&self.program);
        rustc.args(["-O", "--error-format=json", "--edition", edition.year()]);
        rustc.args(judge.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
        rustc.envs(judge.variables.iter().cloned());
        if let Some(crates) = &judge.crates {
            rustc.args(crates.build(&self.program, report)?);
        }
        rustc.arg(&source).arg("-o").arg(&program);
        let output = rustc
            .current_dir(&self.folder)
            .output()
            .context("cannot run rustc")?;
        if output.status.success() {
            return Ok(program);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        let errors = diagnostics::parse(&said).filter(diagnostics::is_error);
        let origins = Origins {
            file: &source,
            place_at: &|offset| printed.place(sources, offset),
        };
        let mut errors = origins.shown(&errors.collect_vec());
        if errors.is_empty() {
            errors.push(said.trim().into());
        }
        let mut compiler = self.version.clone();
        if judge.crates.is_some() {
            compiler += ", with the judge's versions of its crates,";
        }
        Err(Error::Rejected {
            compiler,
            edition,
            errors,
        }
        .into())
    }
}
