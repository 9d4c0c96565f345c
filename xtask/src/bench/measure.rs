//! Running the contenders in turn, so that a change in the machine's pace touches all alike.

use std::ffi::{OsStr, OsString};
use std::iter;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use runner::{Call, Limits, MB, Run, Runner, Usage};

use super::choose::Benchmark;
use super::inputs::Sample;
use super::tools::{self, Tools};
use crate::compile::{Executable, Profile};
use crate::judge::{self, Judge};
use crate::problem::{Case, Problem};
use crate::workspace::Workspace;
use crate::{bundle, show};

/// Loose enough to measure a slow solution, even under valgrind.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(300),
    memory: 4096 * MB,
    stack: 256 * MB,
    output: 1024 * MB,
};

/// A bundle, and the programs that it is compared with.
pub struct Race<'a> {
    solution: Executable,
    pub baseline: Option<Executable>,
    valgrind: Option<OsString>,
    tools: &'a Tools,
    judge: Judge<'a>,
    runner: Runner,
    runs: u32,
}

/// Medians over the runs of one workload. What could not be measured is `None`.
#[derive(Clone, Copy)]
pub struct Figures {
    pub cpu: Duration,
    pub reading_cpu: Duration,
    pub baseline_cpu: Option<Duration>,
    /// The baseline's time over the solution's.
    pub speedup: Option<f64>,
    /// The baseline's time over that of only reading, which no solution can beat.
    pub reading_speedup: Option<f64>,
    /// Peak bytes, in all and beyond the empty program's.
    pub memory: Option<f64>,
    pub extra_memory: Option<f64>,
    pub baseline_extra_memory: Option<f64>,
    pub extra_instructions: Option<u64>,
}

impl<'a> Race<'a> {
    pub fn build(
        workspace: &'a Workspace,
        Benchmark { subject, suite }: &Benchmark,
        problem: &'a Problem,
        tools: &'a Tools,
        runs: u32,
    ) -> Result<Self> {
        Ok(Self {
            baseline: match &suite.baseline {
                Some(file) => tools::baseline(workspace, file, subject.target.edition.as_str())?,
                None => None,
            },
            judge: Judge::new(workspace, problem, Profile::Release)?,
            solution: bundle::executable(workspace, problem)?,
            valgrind: suite.counts_instructions().then(tools::valgrind).flatten(),
            runner: Runner::start()?,
            tools,
            runs,
        })
    }

    /// Measures everyone on `sample`. A wrong output is an error.
    pub fn run(&mut self, label: &str, Sample { input, answer }: &Sample) -> Result<Figures> {
        let solvers = [
            (Some(&self.solution), "the solution"),
            (self.baseline.as_ref(), "the baseline"),
        ];
        let idlers = [
            (&self.tools.read, "the reading program"),
            (&self.tools.empty, "the empty program"),
        ];
        let [mut solving, mut idling]: [[Vec<Usage>; 2]; 2] = Default::default();
        // Judging a large output costs more than making it, so each is judged only once.
        let mut accepted = Vec::new();
        let (runner, case) = (&mut self.runner, Case::unnamed(input, Some(answer)));
        let bar = show::progress(label, self.runs.into());
        for _ in bar.wrap_iter(0..self.runs) {
            for ((path, who), usages) in iter::zip(solvers, &mut solving) {
                let Some(path) = path else { continue };
                let run = finish(runner, &Call::new(&**path), who, Some(input))?;
                let output = judge::read(&run.output)?;
                if !accepted.contains(&output) {
                    if let Some(objection) =
                        self.judge.check(runner, &case, &run.output)?.objection()?
                    {
                        bail!("{who} is wrong: {objection}");
                    }
                    accepted.push(output);
                }
                usages.push(run.usage);
            }
            for ((path, who), usages) in iter::zip(idlers, &mut idling) {
                usages.push(finish(runner, &Call::new(&**path), who, Some(input))?.usage);
            }
        }

        let ([solution, baseline], [reading, empty]) = (&solving, &idling);
        let cpu = |runs: &[Usage]| {
            median(runs.iter().map(|run| run.cpu.as_secs_f64())).map(Duration::from_secs_f64)
        };
        let speedup = |runs: &[Usage]| {
            median(
                iter::zip(baseline, runs).map(|(slow, fast)| slow.cpu.div_duration_f64(fast.cpu)),
            )
        };
        let memory =
            |runs: &[Usage]| median(runs.iter().filter_map(|run| Some(run.memory? as f64)));
        let extra_memory = |runs: &[Usage]| Some(memory(runs)? - memory(empty)?);
        Ok(Figures {
            cpu: cpu(solution).unwrap_or_default(),
            reading_cpu: cpu(reading).unwrap_or_default(),
            baseline_cpu: cpu(baseline),
            speedup: speedup(solution),
            reading_speedup: speedup(reading),
            memory: memory(solution),
            extra_memory: extra_memory(solution),
            baseline_extra_memory: extra_memory(baseline),
            extra_instructions: self.extra_instructions(input)?,
        })
    }

    fn extra_instructions(&mut self, input: &Path) -> Result<Option<u64>> {
        let Some(valgrind) = &self.valgrind else {
            return Ok(None);
        };
        let [all, base] = [&self.solution, &self.tools.empty]
            .map(|executable| instructions(&mut self.runner, valgrind, executable, input));
        Ok(Some(all?.saturating_sub(base?)))
    }
}

fn instructions(runner: &mut Runner, valgrind: &OsStr, path: &Path, input: &Path) -> Result<u64> {
    let options = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
    let program = Call::new(valgrind).args(options).args([path]);
    let run = finish(runner, &program, "valgrind", Some(input))?;
    let count = run
        .stderr
        .lines()
        .find_map(|line| line.split_once("Collected :"));
    let count = count.and_then(|(_, count)| count.trim().parse().ok());
    count.with_context(|| format!("valgrind gave no count:\n{}", run.stderr))
}

/// Runs `program`, which must end well.
pub fn finish(runner: &mut Runner, program: &Call, who: &str, input: Option<&Path>) -> Result<Run> {
    let run = runner.run(program, input, LIMITS)?;
    match judge::failure(&run, LIMITS) {
        Some(ruling) => bail!("{who} failed: {}", ruling.explanation),
        None => Ok(run),
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    let last = values.len().checked_sub(1)?;
    Some(f64::midpoint(values[last / 2], values[last.div_ceil(2)]))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_is_the_middle() {
        let median = |values: &[f64]| super::median(values.iter().copied());
        assert_eq!(median(&[]), None);
        assert_eq!(median(&[90.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median(&[90.0, 1.0, 2.0, 4.0]), Some(3.0));
    }
}
