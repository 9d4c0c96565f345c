//! `cargo xtask bench`: bundles on their packages' seeded workloads, beside baselines and targets.

mod choose;
mod inputs;
mod measure;
mod report;
mod suite;
mod tools;

use std::fs;
use std::process::ExitCode;

use anstream::println;
use anyhow::{Context, Result};
use clap::value_parser;

use self::inputs::Maker;
use self::measure::Race;
use self::report::Table;
use self::tools::Tools;
use crate::resolve::{self, Overrides};
use crate::show;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Names of packages, programs or workloads, or judge ids [default: this folder's problem, or all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,

    /// How often each contender runs on each workload
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = value_parser!(u32).range(1..))]
    runs: u32,

    /// The seed of the workloads
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let all = choose::discover(workspace)?;
    let filters = choose::filters(workspace, &all, &args.filters)?;
    let folder = workspace.target_dir.join("bench");
    fs::create_dir_all(&folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let tools = Tools::build(workspace)?;

    let mut speedups = Vec::new();
    for benchmark in &all {
        let workloads = benchmark.chosen(&filters);
        if workloads.is_empty() {
            continue;
        }
        let overrides = Overrides {
            compare: benchmark.suite.compare.clone(),
            needs_site: true,
            ..Overrides::default()
        };
        let problem = resolve::problem(workspace, benchmark.subject, &overrides)?;
        show::warn(&problem.remarks);
        let mut maker = Maker::build(workspace, benchmark.subject, &problem)?;
        let mut race = Race::build(workspace, benchmark, &problem, &tools, args.runs)?;
        let mut table = Table::start(benchmark, problem.limits);
        for workload in workloads {
            let stem = folder.join(benchmark.file_stem(workload, &all));
            let sample = maker.make(&workload.name, args.seed, &stem, race.baseline.as_deref())?;
            let figures = race.run(&workload.name, &sample);
            let figures = figures.with_context(|| format!("on {}", show::path(&sample.input)))?;
            table.add(workload, figures);
            let speedup = figures.speedup.filter(|_| workload.grown_from.is_none());
            speedups.extend(speedup.map(|it| (it, benchmark.file_stem(workload, &all))));
        }
        table.finish();
    }
    report::summarise(&speedups);
    println!(
        "Medians of {} in turn, seed {}. Times are CPU time. Memory and instructions are beyond\n\
         an empty Rust program's. Every answer was right; the inputs are in {}.",
        show::count(args.runs as usize, "run"),
        args.seed,
        show::path(&folder),
    );
    Ok(ExitCode::SUCCESS)
}
