//! `cargo xtask test`: a judge's verdict on every case.

mod evidence;
mod plan;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::println;
use anyhow::{Result, ensure};
use itertools::Itertools;

use self::evidence::Detail;
use self::plan::Plan;
use crate::compile::{self, Profile};
use crate::judge::{Judge, Role, Verdict};
use crate::new::skeleton;
use crate::prepare::Precedence;
use crate::problem::{Case, Problem};
use crate::resolve::{self, Selection};
use crate::runner::Runner;
use crate::workspace::Workspace;
use crate::{bundle, show};

/// The column in which a case's name starts, and all that is said about it.
const MARGIN: usize = 7;

#[derive(clap::Args)]
pub struct Args {
    /// Package names, judge ids, aliases or letters [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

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
    let mut verdicts = Vec::new();
    let mut unfinished = plan.broken.clone();
    for (name, problem) in &plan.problems {
        println!("{name}");
        let problem = problem
            .as_ref()
            .map_err(|error| anyhow::anyhow!("{error:#}"));
        match problem.and_then(|problem| test(workspace, problem, args)) {
            Ok(more) => verdicts.extend(more),
            Err(error) => {
                eprintln!("error: {error:#}");
                unfinished.push(name.clone());
            }
        }
        println!();
    }

    println!("{}", summary(&verdicts, &unfinished));
    let is_accepted = |&verdict| verdict == Verdict::Accepted;
    let passed = unfinished.is_empty() && verdicts.iter().all(is_accepted);
    ExitCode::from(u8::from(!passed))
}

/// Builds one problem, prints a line for each of its cases, and returns their verdicts.
fn test(workspace: &Workspace, problem: &Problem, args: &Args) -> Result<Vec<Verdict>> {
    show::warn(&problem.remarks);
    let (cases, profile) = (&problem.cases, Profile::checked_if(args.debug));
    let built = match args.bundled {
        true => bundle::executable(workspace, problem),
        false => compile::solution(workspace, problem, profile),
    };
    let executable = match built {
        Ok(executable) => executable,
        Err(error) => {
            let why = show::indented(&format!("{error:#}"), MARGIN);
            println!("  {}  {}", Verdict::CompileError.badge(), why.trim_start());
            return Ok(vec![Verdict::CompileError; cases.len().max(1)]);
        }
    };
    for warning in &executable.warnings {
        eprintln!("{}\n", warning.trim_end());
    }
    show::warn(compile::mixed_printing(&executable));
    skeleton::offer(problem);
    let (judge, mut runner) = (Judge::new(workspace, problem, profile)?, Runner::start()?);
    let shape = match problem.interactor {
        Some(_) => "NAME.in, which the interactor reads",
        None => "NAME.in with NAME.out or NAME.ans",
    };
    let places = problem
        .case_places
        .iter()
        .map(|it| show::path(it))
        .join(" or ");
    ensure!(!cases.is_empty(), "no cases in {places}; a case is {shape}");

    let kept = workspace.target_dir.join("test").join(&problem.name);
    let width = cases
        .iter()
        .map(|it| show::printable(&it.name).chars().count())
        .max();
    let verdict_on = |case: &Case| {
        let name = format!("{:1$}", show::printable(&case.name), width.unwrap_or(0));
        let (verdict, line, details) =
            match judge.judge(&mut runner, &executable, Role::Solution, case) {
                Ok(judgement) => {
                    let (usage, limits) = (judgement.run.usage, judge.limits(case));
                    let line = format!(
                        "{name} {}  {}",
                        show::time(usage.cpu, limits),
                        show::memory(usage.memory, limits)
                    );
                    let detail = match args.case {
                        Some(_) => Some(Detail::Everything),
                        None => (!judgement.ruling.is_accepted()).then_some(Detail::FewLines),
                    };
                    let evidence = detail.map(|it| {
                        evidence::of(&judgement, case, &kept, it)
                            .unwrap_or_else(|error| format!("{error:#}"))
                    });
                    let details = format!(
                        "{}\n{}",
                        judgement.ruling.explanation,
                        evidence.unwrap_or_default()
                    );
                    (judgement.ruling.verdict, line, details)
                }
                // An unreadable file must not cost the other cases their verdicts.
                Err(error) => (Verdict::JuryFailed, name, format!("{error:#}")),
            };
        println!("  {}  {}", verdict.badge(), line.trim_end());
        if !details.trim().is_empty() {
            println!("{}", show::indented(details.trim(), MARGIN));
        }
        verdict
    };
    Ok(cases.iter().map(verdict_on).collect())
}

/// `3 of 5 cases accepted (1 WA, 1 TLE)`.
fn summary(verdicts: &[Verdict], unfinished: &[String]) -> String {
    let (accepted, failed): (Vec<Verdict>, Vec<_>) =
        verdicts.iter().partition(|&&v| v == Verdict::Accepted);
    let cases = show::count(verdicts.len(), "case");
    let mut summary = match verdicts {
        [] => "no case was run".into(),
        _ => format!("{} of {cases} accepted", accepted.len()),
    };
    if !failed.is_empty() {
        let kinds = failed
            .iter()
            .sorted()
            .map(Verdict::to_string)
            .dedup_with_count();
        let kinds = kinds.map(|(count, verdict)| format!("{count} {verdict}"));
        summary += &format!(" ({})", kinds.format(", "));
    }
    if !unfinished.is_empty() {
        summary += &format!("; could not judge {}", unfinished.join(", "));
    }
    summary
}
