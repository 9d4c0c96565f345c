//! Having a package's `-workloads` example make an input and its answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Package;

use super::measure::finish;
use crate::compile::{self, Executable};
use crate::runner::{Program, Runner};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// The files of one workload.
pub struct Sample {
    pub input: PathBuf,
    pub answer: PathBuf,
}

pub struct Maker<'w> {
    workspace: &'w Workspace,
    package: &'w Package,
    workloads: Executable,
    runner: Runner,
}

impl<'w> Maker<'w> {
    pub fn build(workspace: &'w Workspace, package: &'w Package) -> Result<Self> {
        let example = Subject::helper(package, "workloads").context("cannot make the inputs")?;
        Ok(Self {
            workspace,
            package,
            workloads: compile::release(workspace, example)?,
            runner: Runner::start()?,
        })
    }

    /// Writes `STEM.in` and `STEM.out`.
    pub fn make(&mut self, name: &str, seed: u64, stem: &Path) -> Result<Sample> {
        let [input, answer] = ["in", "out"].map(|extension| stem.with_extension(extension));
        // An earlier run's answer must not pass for this one's.
        if answer.exists() {
            fs::remove_file(&answer)?;
        }
        let program = Program::new(&*self.workloads)
            .args([&seed.to_string(), name])
            .args([&answer]);
        let who = format!("{}-workloads", self.package.name);
        let made = finish(&mut self.runner, &program, &who, None);
        keep(
            &made.with_context(|| format!("on `{name}`"))?.output,
            &input,
        )?;

        if !answer.exists() {
            let answered = self.ask_reference(&input, &answer);
            answered.with_context(|| format!("{who} wrote no answer for `{name}`"))?;
        }
        Ok(Sample { input, answer })
    }

    fn ask_reference(&mut self, input: &Path, answer: &Path) -> Result<()> {
        let reference = Subject::helper(self.package, "reference")?;
        let reference = compile::release(self.workspace, reference)?;
        let program = Program::new(&*reference);
        let run = finish(&mut self.runner, &program, "the reference", Some(input))?;
        keep(&run.output, answer)
    }
}

fn keep(output: &Path, file: &Path) -> Result<()> {
    fs::copy(output, file).with_context(|| format!("cannot write {}", show::path(file)))?;
    Ok(())
}
