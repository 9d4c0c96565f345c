//! `cargo xtask bench`: the three bundles on seeded workloads, beside what they are held against.

mod measure;
mod report;
mod tools;
mod workloads;

use std::fs;
use std::process::ExitCode;

use anstream::println;
use anyhow::{Context, Result, ensure};
use clap::value_parser;
use itertools::Itertools;

use self::measure::Race;
use self::report::Table;
use self::tools::Tools;
use self::workloads::{Suite, Workload};
use crate::judge::Judge;
use crate::misuse::Misuse;
use crate::runner::Runner;
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{bundle, show};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, judge ids or workload names, such as `death-rain` or `corridor` [default: all]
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
    let chosen = choose(workspace, &args.filters)?;
    let folder = workspace.target_dir().join("bench");
    fs::create_dir_all(&folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let tools = Tools::build(workspace, &folder)?;

    for (suite, workloads) in chosen {
        let package = workspace.find(suite.problem)?;
        let solution = bundle::executable(workspace, Subject::solution(package)?)?;
        let mut race = Race {
            solution: solution.to_path_buf(),
            baseline: suite
                .baseline
                .map(|source| tools.baseline(source))
                .transpose()?
                .flatten(),
            valgrind: suite.counts_instructions.then(tools::valgrind).flatten(),
            runner: Runner::start()?,
            tools: &tools,
            runs: args.runs,
        };
        let mut table = Table::start(suite, Judge::new(workspace, package)?.limits());
        for workload in workloads {
            let sample = (workload.make)(&mut fastrand::Rng::with_seed(args.seed));
            let input = folder.join(format!("{}.in", workload.name));
            fs::write(&input, &sample.input)?;
            fs::write(input.with_extension("out"), &sample.answer)?;
            let figures = race.run(workload.name, &input, &sample.answer);
            let figures = figures.with_context(|| format!("on {}", show::path(&input)))?;
            table.add(workload, figures);
        }
        table.finish();
    }
    println!(
        "Medians of {} in turn, seed {}. Times are CPU time. Memory and instructions are beyond\n\
         an empty Rust program's. Every answer was right; the inputs are in {}.",
        show::count(args.runs as usize, "run"),
        args.seed,
        show::path(&folder),
    );
    Ok(ExitCode::SUCCESS)
}

/// The workloads that any filter names, by problem.
fn choose(
    workspace: &Workspace,
    filters: &[String],
) -> Result<Vec<(&'static Suite, Vec<&'static Workload>)>> {
    let suites = workloads::SUITES.iter();
    let suites = suites.filter(|suite| workspace.find(suite.problem).is_ok());
    let all = suites.flat_map(|suite| suite.workloads.iter().map(move |it| (suite, it)));
    let all = all.collect_vec();
    ensure!(
        !all.is_empty(),
        "there are workloads only for {}; `cargo xtask stress PROBLEM --max` measures any other",
        workloads::SUITES
            .iter()
            .map(|suite| suite.problem)
            .join(", ")
    );

    let fits = |filter: &str, (suite, workload): &(&Suite, &Workload)| {
        workload.name == filter
            || workspace
                .find(filter)
                .is_ok_and(|it| it.name == suite.problem)
    };
    if let Some(filter) = filters
        .iter()
        .find(|filter| !all.iter().any(|it| fits(filter, it)))
    {
        let names = all.iter().flat_map(|(suite, it)| [suite.problem, it.name]);
        return Err(Misuse::unknown("workload", filter, names.map(String::from)).into());
    }
    let is_chosen = |it: &_| filters.is_empty() || filters.iter().any(|filter| fits(filter, it));
    let chosen = all.iter().copied().filter(is_chosen).collect_vec();
    let by_suite = chosen.chunk_by(|a, b| a.0.problem == b.0.problem);
    Ok(by_suite
        .map(|group| (group[0].0, group.iter().map(|it| it.1).collect()))
        .collect())
}
