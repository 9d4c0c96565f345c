//! `cargo xtask test`: a judge's verdict on every case.

mod cases;
mod evidence;
mod plan;
mod report;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use self::cases::{Outcome, Sitting};
use self::evidence::Detail;
use self::plan::Plan;
use self::report::{CaseReport, MARGIN, ProblemReport, Report};
use crate::compile::{self, Profile};
use crate::judge::{Judge, Verdict};
use crate::new::skeleton;
use crate::prepare::Precedence;
use crate::problem::{Problem, Scoring};
use crate::resolve::{self, Selection};
use crate::scores::history::{self, Log};
use crate::scores::{Bests, Summary};
use crate::workspace::Workspace;
use crate::{bundle, show};

/// A scored run of more cases than this shows only those that fail, and explains only a few.
const FEW_CASES: usize = 10;
const FEW_FAILURES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Names, ids, letters, paths or URLs [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,

    #[command(flatten)]
    selection: Selection,

    /// Take the cases from DIR/PACKAGE, or else from DIR [default: testdata/PACKAGE]
    #[arg(long, value_name = "DIR", value_parser = resolve::existing_folder)]
    cases: Option<PathBuf>,

    /// Run only this case, and show its input and all output in full
    #[arg(long, value_name = "NAME")]
    case: Option<String>,

    /// Judge the bundle, compiled with bare `rustc -O`, instead of Cargo's build
    #[arg(long)]
    bundled: bool,

    /// Build with overflow checks and debug assertions, and show a backtrace
    #[arg(long, conflicts_with = "bundled")]
    debug: bool,

    /// Run again whenever the problem, a library that it uses, or its cases change
    #[arg(long)]
    watch: bool,

    /// Run this many cases at a time [default: 1, or the physical cores for a scored problem]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print the results as JSON, and all else on standard error
    #[arg(long, conflicts_with = "watch")]
    json: bool,

    /// Save these words with the scores, for `runs` to show
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
}

impl Args {
    /// Prints what is meant for people.
    fn say(&self, text: &str) {
        match self.json {
            true => eprintln!("{text}"),
            false => println!("{text}"),
        }
    }
}

pub fn run(workspace: Workspace, args: &Args) -> Result<ExitCode> {
    match args.watch {
        true => watch::forever(workspace, args),
        false => Ok(play(&workspace, &Plan::new(&workspace, args)?, args)),
    }
}

/// Judges every problem of `plan`, and prints the verdicts and their summary.
fn play(workspace: &Workspace, plan: &Plan, args: &Args) -> ExitCode {
    let _precedence = Precedence::take(workspace);
    let mut report = Report {
        examples_without_cases: plan.examples_without_cases,
        ..Report::default()
    };
    for (name, problem) in &plan.problems {
        args.say(name);
        let problem = problem.as_ref().map_err(|error| anyhow!("{error:#}"));
        let judged = problem.and_then(|problem| test(workspace, problem, args));
        report.problems.push(judged.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ProblemReport::unjudged(name, format!("{error:#}"))
        }));
        args.say("");
    }
    let unread = |name: &String| ProblemReport::unjudged(name, "Cargo cannot read it".into());
    report.problems.extend(plan.broken.iter().map(unread));

    args.say(&report.summary());
    if args.json {
        println!("{}", report.json());
    }
    ExitCode::from(u8::from(!report.has_passed()))
}

/// Builds one problem, and judges it on its cases.
fn test(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<ProblemReport> {
    show::warn(&problem.remarks);
    let profile = Profile::checked_if(args.debug);
    let built = match args.bundled {
        true => bundle::executable(workspace, problem),
        false => compile::solution(workspace, problem, profile),
    };
    let executable = match built {
        Ok(executable) => executable,
        Err(error) => return Ok(unbuilt(problem, format!("{error:#}"), args)),
    };
    executable.show_warnings();
    skeleton::offer(problem);
    let judge = Judge::new(workspace, problem, profile)?;
    ensure_cases(problem)?;

    // A checked build may take longer than the judge allows, so its scores prove nothing.
    let recorded = problem.scoring.as_ref().filter(|_| !args.debug);
    let comment = args.comment.as_deref().unwrap_or_default();
    let log = recorded.map(|it| Log::start(&it.history, problem.cases.len(), comment));
    let log = log.transpose()?;
    let sitting = Sitting {
        judge,
        program: &executable,
        kept: &workspace.target_dir.join("test").join(&problem.name),
        detail: match args.case {
            Some(_) => Detail::Everything,
            None => Detail::FewLines,
        },
        log: log.as_ref(),
    };
    let outcomes = run_and_show(&sitting, args)?;

    let scoring = problem.scoring.as_ref();
    let scored = scoring.map(|it| sum_up(it, &outcomes, log.as_ref()));
    let (bests, score) = scored.transpose()?.unzip();
    if let Some(score) = &score {
        args.say(&show::indented(&score.to_string(), MARGIN));
    }
    let cases = problem.cases.iter().zip(outcomes).map(|(case, outcome)| {
        let relative = bests.as_ref().zip(outcome.entry.as_ref());
        let relative = relative.map(|(bests, entry)| bests.relative(entry));
        CaseReport::new(&case.name, outcome, relative)
    });
    Ok(ProblemReport {
        name: problem.name.clone(),
        error: None,
        cases: cases.collect(),
        score,
    })
}

fn unbuilt(problem: &Problem, why: String, args: &Args) -> ProblemReport {
    let (verdict, shown) = (Verdict::CompileError, show::indented(&why, MARGIN));
    args.say(&format!("  {}  {}", verdict.badge(), shown.trim_start()));
    let names = problem.cases.iter().map(|it| it.name.clone());
    let names = names.pad_using(1, |_| String::new());
    let case = |name| CaseReport {
        name,
        verdict,
        ..CaseReport::default()
    };
    ProblemReport {
        cases: names.map(case).collect(),
        ..ProblemReport::unjudged(&problem.name, why)
    }
}

fn ensure_cases(problem: &Problem) -> Result<()> {
    let shape = match (&problem.interactor, &problem.scoring) {
        (Some(_), _) => "NAME.in, which the interactor reads",
        (_, Some(_)) => "an input, which needs no answer",
        _ => "NAME.in with NAME.out or NAME.ans",
    };
    let places = (problem.case_places.iter())
        .map(|it| show::path(it))
        .join(" or ");
    ensure!(
        !problem.cases.is_empty(),
        "no cases in {places}; a case is {shape}"
    );
    Ok(())
}

fn run_and_show(sitting: &Sitting, args: &Args) -> Result<Vec<Outcome>> {
    let Problem { cases, scoring, .. } = sitting.judge.problem;
    let cores = || num_cpus::get_physical().min(num_cpus::get());
    let jobs = args
        .jobs
        .map_or_else(|| scoring.as_ref().map_or(1, |_| cores()), usize::from);
    let is_long = scoring.is_some() && cases.len() > FEW_CASES;
    let bar = is_long.then(|| show::progress("judging", cases.len() as u64));
    let width = cases
        .iter()
        .map(|it| show::printable(&it.name).chars().count());
    let (width, mut failures) = (width.max().unwrap_or(0), 0);
    sitting.run(jobs, |case, outcome| {
        bar.iter().for_each(|it| it.inc(1));
        if is_long && outcome.ruling.is_accepted() {
            return;
        }
        let name = format!("{:width$}", show::printable(&case.name));
        let limits = sitting.judge.limits(case);
        let mut text = report::line(&name, outcome, limits, scoring.is_some());
        failures += usize::from(is_long);
        let details = format!("{}\n{}", outcome.ruling.explanation, outcome.evidence);
        if failures <= FEW_FAILURES && !details.trim().is_empty() {
            text += &format!("\n{}", show::indented(details.trim(), MARGIN));
        }
        match &bar {
            Some(bar) => bar.suspend(|| args.say(&text)),
            None => args.say(&text),
        }
    })
}

/// The history is read only now, so that it has what another run has found meanwhile.
fn sum_up(scoring: &Scoring, outcomes: &[Outcome], log: Option<&Log>) -> Result<(Bests, Summary)> {
    let entries = outcomes
        .iter()
        .flat_map(|it| it.entry.clone())
        .collect_vec();
    let mut records = history::read(&scoring.history)?;
    let all = records.iter().flat_map(|it| &it.entries).chain(&entries);
    let bests = Bests::of(scoring.goal, all);
    records.retain(|it| log.is_none_or(|log| it.name < log.name));
    let summary = bests.summary(&entries, &records);
    Ok((bests, summary))
}
