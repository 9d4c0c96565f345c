//! Having a package's `-workloads` example make an input and its answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use runner::{Call, Runner};

use super::measure::finish;
use crate::compile::{Built, Profile};
use crate::problem::Problem;
use crate::resolve::{Subject, helper};
use crate::show;
use crate::workspace::Workspace;

/// The files of one workload.
pub struct Sample {
    pub input: PathBuf,
    pub answer: PathBuf,
}

pub struct Maker<'w> {
    workspace: &'w Workspace,
    problem: &'w Problem,
    workloads: Built,
    runner: Runner,
}

impl<'w> Maker<'w> {
    pub fn build(workspace: &'w Workspace, subject: Subject, problem: &'w Problem) -> Result<Self> {
        let workloads = helper::example(subject, "workloads");
        let workloads = Built::required(workspace, problem, &workloads, Profile::Release);
        Ok(Self {
            workloads: workloads.context("cannot make the inputs")?,
            runner: Runner::start()?,
            workspace,
            problem,
        })
    }

    /// Writes `STEM.in` and `STEM.out`. The `baseline` answers if nothing else does.
    pub fn make(
        &mut self,
        name: &str,
        seed: u64,
        stem: &Path,
        baseline: Option<&Path>,
    ) -> Result<Sample> {
        let [input, answer] = ["in", "out"].map(|extension| stem.with_extension(extension));
        // An earlier run's answer must not pass for this one's.
        if answer.exists() {
            fs::remove_file(&answer)?;
        }
        let program = self.workloads.call()?.args([&seed.to_string(), name]);
        let who = format!("{}-workloads", self.problem.target.package);
        let made = finish(&mut self.runner, &program.args([&answer]), &who, None);
        let made = made.with_context(|| format!("on `{name}`"))?;
        keep(&made.output, &input)?;

        if !answer.exists() {
            let answered = self.ask(baseline, &input, &answer);
            answered.with_context(|| format!("{who} wrote no answer for `{name}`"))?;
        }
        Ok(Sample { input, answer })
    }

    fn ask(&mut self, baseline: Option<&Path>, input: &Path, answer: &Path) -> Result<()> {
        let (problem, runner) = (self.problem, &mut self.runner);
        let run = match baseline.filter(|_| problem.reference.is_missing()) {
            Some(baseline) => finish(runner, &Call::new(baseline), "the baseline", Some(input))?,
            None => {
                let built = Built::required(
                    self.workspace,
                    problem,
                    &problem.reference,
                    Profile::Release,
                )?;
                finish(runner, &built.call()?, "the reference", Some(input))?
            }
        };
        keep(&run.output, answer)
    }
}

fn keep(output: &Path, file: &Path) -> Result<()> {
    fs::copy(output, file).with_context(|| format!("cannot write {}", show::path(file)))?;
    Ok(())
}
