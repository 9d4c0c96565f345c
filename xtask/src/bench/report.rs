//! One program's table of figures and targets.

use std::time::Duration;

use anstream::println;
use itertools::Itertools;
use runner::{Limits, MB};

use super::choose::Benchmark;
use super::measure::Figures;
use super::suite::Workload;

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
const MEMORY: Column = ("memory KiB", |it| it.extra_memory.map(kibibytes));
const BASELINE_MEMORY: Column = ("baseline KiB", |it| it.baseline_extra_memory.map(kibibytes));

/// Prints each row as soon as it is measured.
pub struct Table<'a> {
    name_width: usize,
    columns: Vec<Column>,
    limits: Limits,
    rows: Vec<(&'a Workload, Figures)>,
}

impl<'a> Table<'a> {
    pub fn start(Benchmark { subject, suite }: &Benchmark, limits: Limits) -> Self {
        let has_baseline = suite.baseline.is_some();
        let mut columns = TIMES.to_vec();
        columns.extend(AGAINST_BASELINE.iter().filter(|_| has_baseline));
        columns.extend(suite.counts_instructions().then_some(INSTRUCTIONS));
        columns.push(MEMORY);
        columns.extend(has_baseline.then_some(BASELINE_MEMORY));

        let title = subject.name();
        let names = suite.workloads.iter().map(|workload| &workload.name);
        let name_width = names.map(String::len).fold(title.len(), usize::max);
        let headings = columns.iter().map(|column| column.0).join("  ");
        println!("{title:name_width$}  {headings}  targets");
        Self {
            name_width,
            columns,
            limits,
            rows: Vec::new(),
        }
    }

    pub fn add(&mut self, workload: &'a Workload, figures: Figures) {
        let cells = self.columns.iter().map(|(heading, cell)| {
            let cell = cell(&figures).unwrap_or("-".into());
            format!("{cell:>width$}", width = heading.len())
        });
        let row = format!(
            "{:width$}  {}  {}",
            workload.name,
            cells.format("  "),
            assess(workload, &figures, self.limits),
            width = self.name_width
        );
        println!("{}", row.trim_end());
        self.rows.push((workload, figures));
    }

    /// Explains the rows, and relates the larger ones to those that they grew from.
    pub fn finish(self) {
        let notes = self.rows.iter().filter_map(|(workload, figures)| {
            let growth = self.growth(workload, figures);
            let note = workload.about.iter().chain(&growth).join("; ");
            (!note.is_empty()).then(|| format!("  {}: {note}\n", workload.name))
        });
        match notes.collect::<String>().as_str() {
            "" => println!(),
            notes => println!("\n{notes}"),
        }
    }

    fn growth(&self, workload: &Workload, figures: &Figures) -> Option<String> {
        let smaller = workload.grown_from.as_ref()?;
        let (_, before) = self.rows.iter().find(|row| row.0.name == *smaller)?;
        let (what, growth) = match figures.extra_instructions.zip(before.extra_instructions) {
            Some((now, before)) => ("instructions", now as f64 / before as f64),
            None => ("time", figures.cpu.div_duration_f64(before.cpu)),
        };
        Some(format!("{} the {what} of {smaller}", ratio(growth)))
    }
}

/// The mean and the least of several workloads' speed-ups.
pub fn summarise(speedups: &[(f64, String)]) {
    let least = speedups.iter().min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((least, name)) = least.filter(|_| speedups.len() > 1) {
        let logs: f64 = speedups.iter().map(|it| it.0.ln()).sum();
        let (count, mean) = (speedups.len(), (logs / speedups.len() as f64).exp());
        let [mean, least] = [mean, *least].map(ratio);
        println!("Speed-up on {count} workloads: geometric mean {mean}, least {least} on {name}.");
    }
}

/// Each of the workload's targets, and whether it is met.
fn assess(workload: &Workload, figures: &Figures, limits: Limits) -> String {
    let targets = [
        workload.min_speedup.map(|least| {
            let is_met = figures.speedup.map(|it| it >= least);
            (format!("≥ {least}×"), is_met)
        }),
        workload.max_instructions.map(|most| {
            let is_met = figures.extra_instructions.map(|it| it <= most);
            (format!("≤ {most} instructions"), is_met)
        }),
        workload.max_memory_mib.map(|most| {
            let is_met = figures.extra_memory.map(|it| it <= most * MB as f64);
            (format!("≤ {most} MiB"), is_met)
        }),
        workload.within_judge_limits.then(|| {
            let fits = |memory| memory <= limits.memory as f64 && figures.cpu <= limits.cpu;
            ("judge's limits".into(), figures.memory.map(fits))
        }),
    ];
    let say = |(wanted, is_met)| match is_met {
        Some(true) => format!("{wanted} met"),
        Some(false) => format!("{wanted} MISSED"),
        None => format!("{wanted} not measured"),
    };
    targets.into_iter().flatten().map(say).join(", ")
}

fn kibibytes(bytes: f64) -> String {
    format!("{:+.0}", bytes / 1024.0)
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
            baseline_extra_memory: None,
            extra_instructions: None,
        };
        let limits = Limits {
            stack: MB,
            cpu: Duration::from_secs(1),
            memory: 128 * MB,
            output: MB,
        };
        let table = [
            ("min-speedup = 8", "≥ 8× met"),
            ("min-speedup = 15", "≥ 15× MISSED"),
            ("max-instructions = 9", "≤ 9 instructions not measured"),
            ("max-memory-mib = 1", "≤ 1 MiB met"),
            ("max-memory-mib = 0.5", "≤ 0.5 MiB MISSED"),
            ("within-judge-limits = true", "judge's limits MISSED"),
        ];
        for (target, said) in table {
            let workload = toml_edit::de::from_str(target).unwrap();
            assert_eq!(assess(&workload, &figures, limits), said);
        }
    }
}
