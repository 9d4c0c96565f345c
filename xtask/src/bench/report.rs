//! One problem's table of figures and targets.

use std::time::Duration;

use anstream::println;
use itertools::Itertools;

use super::measure::Figures;
use super::workloads::{Suite, Target, Workload};
use crate::runner::{Limits, MB};

const NAME_WIDTH: usize = 16;

/// A heading, and how to fill a cell under it.
type Column = (&'static str, fn(&Figures) -> Option<String>);

const TIMES: [Column; 2] = [
    ("bundle ms", |it| Some(millis(it.cpu))),
    ("reading ms", |it| Some(millis(it.reading_cpu))),
];
const AGAINST_BASELINE: [Column; 3] = [
    ("baseline ms", |it| it.baseline_cpu.map(millis)),
    ("speed-up", |it| it.speedup.map(ratio)),
    ("if only reading", |it| it.reading_speedup.map(ratio)),
];
const INSTRUCTIONS: Column = ("instructions", |it| {
    Some(it.extra_instructions?.to_string())
});
const MEMORY: Column = ("memory KiB", |it| {
    Some(format!("{:+.0}", it.extra_memory? / 1024.0))
});

/// Prints each row as soon as it is measured.
pub struct Table {
    columns: Vec<Column>,
    limits: Limits,
    rows: Vec<(&'static Workload, Figures)>,
}

impl Table {
    pub fn start(suite: &Suite, limits: Limits) -> Self {
        let mut columns = TIMES.to_vec();
        columns.extend(AGAINST_BASELINE.iter().filter(|_| suite.baseline.is_some()));
        columns.extend(suite.counts_instructions.then_some(INSTRUCTIONS));
        columns.push(MEMORY);
        let headings = columns.iter().map(|column| column.0).join("  ");
        println!("{:NAME_WIDTH$}  {headings}  targets", suite.problem);
        Self {
            columns,
            limits,
            rows: Vec::new(),
        }
    }

    pub fn add(&mut self, workload: &'static Workload, figures: Figures) {
        let cells = self.columns.iter().map(|(heading, cell)| {
            let cell = cell(&figures).unwrap_or("-".into());
            format!("{cell:>width$}", width = heading.len())
        });
        let targets = workload.targets.iter();
        let targets = targets.map(|&target| assess(target, &figures, self.limits));
        let row = format!(
            "{:NAME_WIDTH$}  {}  {}",
            workload.name,
            cells.format("  "),
            targets.format(", ")
        );
        println!("{}", row.trim_end());
        self.rows.push((workload, figures));
    }

    /// Explains the rows, and relates the larger ones to those that they grew from.
    pub fn finish(self) {
        println!();
        for (workload, figures) in &self.rows {
            let is_smaller = |row: &&(&Workload, _)| Some(row.0.name) == workload.grown_from;
            let growth = self.rows.iter().find(is_smaller).map(|(smaller, before)| {
                let (what, growth) = match figures.extra_instructions.zip(before.extra_instructions)
                {
                    Some((now, before)) => ("instructions", now as f64 / before as f64),
                    None => ("time", figures.cpu.div_duration_f64(before.cpu)),
                };
                format!("; {} the {what} of {}", ratio(growth), smaller.name)
            });
            println!(
                "  {}: {}{}",
                workload.name,
                workload.about,
                growth.unwrap_or_default()
            );
        }
        println!();
    }
}

fn assess(target: Target, figures: &Figures, limits: Limits) -> String {
    let (wanted, is_met) = match target {
        Target::Speedup(least) => (format!("≥ {least}×"), figures.speedup.map(|it| it >= least)),
        Target::Instructions(most) => (
            format!("≤ {most} instructions"),
            figures.extra_instructions.map(|it| it <= most),
        ),
        Target::SmallFootprint => (
            "≤ 1 MiB".into(),
            figures.extra_memory.map(|it| it <= MB as f64),
        ),
        Target::JudgesLimits => (
            "judge's limits".into(),
            figures
                .memory
                .map(|it| it <= limits.memory as f64 && figures.cpu <= limits.cpu),
        ),
    };
    match is_met {
        Some(true) => format!("{wanted} met"),
        Some(false) => format!("{wanted} MISSED"),
        None => format!("{wanted} not measured"),
    }
}

fn millis(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64() * 1e3)
}

fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}×", if ratio < 10.0 { 2 } else { 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_only_by_a_measurement() {
        let figures = Figures {
            cpu: Duration::from_millis(1001),
            reading_cpu: Duration::ZERO,
            baseline_cpu: None,
            speedup: Some(14.9),
            reading_speedup: None,
            memory: Some(3e6),
            extra_memory: Some(1e6),
            extra_instructions: None,
        };
        let limits = Limits {
            cpu: Duration::from_secs(1),
            memory: 128 * MB,
            output: MB,
        };
        let table = [
            (Target::Speedup(8.0), "≥ 8× met"),
            (Target::Speedup(15.0), "≥ 15× MISSED"),
            (Target::Instructions(9), "≤ 9 instructions not measured"),
            (Target::SmallFootprint, "≤ 1 MiB met"),
            (Target::JudgesLimits, "judge's limits MISSED"),
        ];
        for (target, said) in table {
            assert_eq!(assess(target, &figures, limits), said);
        }
    }
}
