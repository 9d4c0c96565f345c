//! Running the contenders in turn, so that a change in the machine's pace touches all alike.

use std::ffi::{OsStr, OsString};
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::tools::Tools;
use crate::judge::{self, Comparison, Verdict};
use crate::runner::{Limits, MB, Program, Run, Runner, Usage};
use crate::show;

/// Loose enough to measure a slow solution, even under valgrind.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(300),
    memory: 4096 * MB,
    output: 64 * MB,
};

/// The contenders on one problem.
pub struct Race<'a> {
    pub solution: PathBuf,
    pub baseline: Option<PathBuf>,
    pub valgrind: Option<OsString>,
    pub tools: &'a Tools,
    pub runner: Runner,
    pub runs: u32,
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
    pub extra_instructions: Option<u64>,
}

impl Race<'_> {
    /// Measures everyone on `input`. Any other output than `answer` is an error.
    pub fn run(&mut self, label: &str, input: &Path, answer: &str) -> Result<Figures> {
        let contenders = [
            (Some(self.solution.clone()), "the solution", answer),
            (self.baseline.clone(), "the baseline", answer),
            (Some(self.tools.read.clone()), "the reading program", ""),
            (Some(self.tools.empty.clone()), "the empty program", ""),
        ];
        let mut usages: [Vec<Usage>; 4] = Default::default();
        let bar = show::progress(label, self.runs.into());
        for _ in bar.wrap_iter(0..self.runs) {
            for ((path, who, answer), usages) in iter::zip(&contenders, &mut usages) {
                let Some(path) = path else { continue };
                let run = self.finish(&Program::new(path), who, input)?;
                let output = judge::read(&run.output)?;
                if let Some(difference) = Comparison::Lines.difference(answer.as_bytes(), &output) {
                    bail!("{who} is wrong: {difference}");
                }
                usages.push(run.usage);
            }
        }

        let [solution, baseline, reading, empty] = &usages;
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
        Ok(Figures {
            cpu: cpu(solution).unwrap_or_default(),
            reading_cpu: cpu(reading).unwrap_or_default(),
            baseline_cpu: cpu(baseline),
            speedup: speedup(solution),
            reading_speedup: speedup(reading),
            memory: memory(solution),
            extra_memory: memory(solution)
                .zip(memory(empty))
                .map(|(all, base)| all - base),
            extra_instructions: self.extra_instructions(input)?,
        })
    }

    fn extra_instructions(&mut self, input: &Path) -> Result<Option<u64>> {
        let Some(valgrind) = self.valgrind.clone() else {
            return Ok(None);
        };
        let [all, base] = [self.solution.clone(), self.tools.empty.clone()]
            .map(|executable| self.instructions(&valgrind, &executable, input));
        Ok(Some(all?.saturating_sub(base?)))
    }

    fn instructions(&mut self, valgrind: &OsStr, executable: &Path, input: &Path) -> Result<u64> {
        let options = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
        let program = Program::new(valgrind).args(options).args([executable]);
        let run = self.finish(&program, "valgrind", input)?;
        let count = run
            .stderr
            .lines()
            .find_map(|line| line.split_once("Collected :"));
        let count = count.and_then(|(_, count)| count.trim().parse().ok());
        count.with_context(|| format!("valgrind gave no count:\n{}", run.stderr))
    }

    /// Runs `program`, which must end well.
    fn finish(&mut self, program: &Program, who: &str, input: &Path) -> Result<Run> {
        let run = self.runner.run(program, Some(input), LIMITS)?;
        match Verdict::of_failed(&run, LIMITS) {
            Some((_, why)) => bail!("{who} failed: {why}"),
            None => Ok(run),
        }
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
