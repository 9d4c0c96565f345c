//! `cargo xtask stress`: generated inputs, until the solution and its reference disagree.

mod rig;
mod save;
mod shrink;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::process::ExitCode;
use std::time::Duration;

use anstream::{eprintln, println};
use anyhow::{Context, Result};
use clap::value_parser;

use self::rig::{Aim, Draw, Rig, Size, TooHard, Trial};
use crate::compile::Profile;
use crate::problem::Problem;
use crate::resolve::{self, Choice};
use crate::workspace::Workspace;
use crate::{judge, show};

/// The sizes tried in turn: mostly small, where faults are densest and easiest to read.
const SIZES: [u32; 19] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 25, 32, 50, 100,
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub choice: Choice,

    /// How many inputs to try [default: 1000, or 20 with --max]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    runs: Option<u32>,

    /// The first input's seed; each further input takes the next [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Ask the generator for this size only [default: sizes from 1 to 100 in turn]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    size: Option<u32>,

    /// Measure time and memory at the judge's bounds instead of comparing answers
    #[arg(long, conflicts_with = "size")]
    max: bool,

    /// Build the solution with overflow checks and debug assertions, and show a backtrace
    #[arg(long)]
    debug: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let subject = args.choice.subject(workspace)?;
    let problem = resolve::problem(workspace, subject, &args.choice.selection.overrides())?;
    show::warn(&problem.remarks);
    let first = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let runs = args.runs.unwrap_or(if args.max { 20 } else { 1000 });
    let seeds = (0..runs).map(|run| first.wrapping_add(run.into()));

    let aim = if args.max {
        Aim::BrokenLimits
    } else {
        Aim::WrongAnswers
    };
    let mut rig = Rig::build(workspace, &problem, aim, Profile::checked_if(args.debug))?;
    let inputs = show::count(runs as usize, "input");
    println!("{}: {inputs} from seed {first}", problem.name);
    let failure = if args.max {
        measure(&mut rig, seeds)?
    } else {
        compare(&mut rig, seeds, args.size)?
    };
    let Some(failure) = failure else {
        return Ok(ExitCode::SUCCESS);
    };
    keep(workspace, &problem, &failure, args)?;
    Ok(ExitCode::FAILURE)
}

/// Compares the solution with the reference, and shows and returns the smallest failure found.
fn compare(
    rig: &mut Rig,
    seeds: impl ExactSizeIterator<Item = u64>,
    only_size: Option<u32>,
) -> Result<Option<Trial>> {
    let mut sizes = only_size.map_or(SIZES.to_vec(), |size| vec![size]);
    let bar = show::progress("comparing", seeds.len() as u64);
    let is_repeat = only_size.is_some() && seeds.len() == 1;
    let (mut agreed, mut different) = (0, HashSet::new());
    for (run, seed) in seeds.enumerate() {
        let size = sizes[run % sizes.len()];
        match rig.trial(Draw::new(seed, size)) {
            Ok(trial) if trial.judgement.ruling.is_accepted() => {
                agreed += 1;
                different.insert(different.hasher().hash_one(judge::read(&trial.input)?));
            }
            Ok(first) => {
                drop(bar);
                describe(&first)?;
                if is_repeat || size == 1 {
                    return Ok(Some(first));
                }
                println!("that was input {}; looking for a smaller one", run + 1);
                let smallest = shrink::shrink(rig, first, run + 1);
                match smallest.draw.seed == seed {
                    true => println!("found none\n"),
                    false => describe(&smallest)?,
                }
                return Ok(Some(smallest));
            }
            Err(error) if error.is::<TooHard>() && size > sizes[0] => {
                bar.suspend(|| eprintln!("note: {error}; keeping to smaller sizes"));
                sizes.retain(|&other| other < size);
            }
            Err(error) => return Err(error),
        }
        bar.inc(1);
    }
    drop(bar);
    println!("{} on {}", rig.approval(), show::count(agreed, "input"));
    if 2 * different.len() < agreed {
        let different = show::count(different.len(), "different input");
        eprintln!("warning: the generator made only {different}; does it use its seed?");
    }
    Ok(None)
}

/// Prints the worst time and memory at the judge's bounds, and returns the run that broke a limit.
fn measure(rig: &mut Rig, seeds: impl ExactSizeIterator<Item = u64>) -> Result<Option<Trial>> {
    let bar = show::progress("measuring", seeds.len() as u64);
    let (mut slowest, mut largest) = ((Duration::ZERO, 0), (None, 0));
    let mut failure = None;
    for seed in bar.wrap_iter(seeds) {
        let size = Size::Max;
        let trial = rig.trial(Draw { seed, size })?;
        let usage = trial.judgement.run.usage;
        slowest = slowest.max((usage.cpu, seed));
        largest = largest.max((usage.memory, seed));
        if !trial.judgement.ruling.is_accepted() {
            failure = Some(trial);
            break;
        }
    }
    bar.finish_and_clear();
    let ((cpu, slow_seed), (memory, large_seed)) = (slowest, largest);
    let limits = rig.limits();
    let (time, memory) = (show::time(cpu, limits), show::memory(memory, limits));
    println!("worst time    {time}  (seed {slow_seed})");
    println!("worst memory {memory}  (seed {large_seed})");
    match &failure {
        Some(failure) => describe(failure)?,
        None => println!("within the limits; answers are not compared at this size"),
    }
    Ok(failure)
}

/// Prints the verdict, and the input with both answers unless it is at the judge's bounds.
fn describe(failure: &Trial) -> Result<()> {
    let (draw, judgement) = (failure.draw, &failure.judgement);
    println!("\n{}  {draw}", judgement.ruling.verdict.badge());
    println!("{}\n", show::indented(&judgement.summary(), 5));
    if let Size::Of(_) = draw.size {
        let [in_expected, in_output] = judgement.ruling.lines;
        let print =
            |title, file, line| show::file_around(title, file, line).map(|it| println!("{it}"));
        print("input", &failure.input, 0)?;
        if let Some(expected) = &failure.expected {
            print("reference's answer", expected, in_expected)?;
        }
        if judgement.dialogue.is_none() {
            print("solution's answer", &judgement.run.output, in_output)?;
        }
        println!();
    }
    Ok(())
}

/// Prints the command that repeats `failure`, and saves its input.
fn keep(workspace: &Workspace, problem: &Problem, failure: &Trial, args: &Args) -> Result<()> {
    let (size, folder) = match failure.draw.size {
        Size::Of(size) => (format!("--size {size}"), problem.case_folder.clone()),
        // An input without an answer is no test case.
        Size::Max => (
            "--max".into(),
            workspace.target_dir.join("stress").join(&problem.name),
        ),
    };
    println!(
        "repeat: {} stress {} --seed {} {size} --runs 1{}",
        show::xtask(),
        problem.selector,
        failure.draw.seed,
        if args.debug { " --debug" } else { "" },
    );
    let saved = save::save(failure, &folder, &problem.cases);
    let saved = saved.with_context(|| format!("cannot save the case in {}", folder.display()))?;
    println!("saved:  {}", show::path(&saved));
    Ok(())
}
