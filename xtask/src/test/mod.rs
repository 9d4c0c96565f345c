//! `cargo xtask test`: a judge's verdict on every case.

mod plan;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

use self::plan::{Plan, Round};
use crate::compile::{self, Profile};
use crate::judge::{self, Case, Detail, Judge, Judgement, Verdict};
use crate::prepare::Precedence;
use crate::workspace::Workspace;
use crate::{bundle, compete, show};

/// The column in which a case's name starts, and all that is said about it.
const MARGIN: usize = 7;

#[derive(clap::Args)]
pub struct Args {
    /// Package names, judge ids, aliases or letters [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Judge this binary of the package [default: its solution, or else each binary]
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,

    /// Judge this example of the package
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,

    /// Take the cases from DIR/PACKAGE, or else from DIR [default: testdata/PACKAGE]
    #[arg(long, value_name = "DIR", value_parser = judge::existing_folder)]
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
        false => Ok(play(&workspace, &Round::plan(&workspace, args)?, args)),
    }
}

/// Judges every binary of `round`, and prints the verdicts and their summary.
fn play(workspace: &Workspace, round: &Round, args: &Args) -> ExitCode {
    let _precedence = Precedence::take(workspace);
    let mut verdicts = Vec::new();
    let mut unfinished = Vec::new();
    for Package { name, .. } in &round.without_binary {
        eprintln!("error: {name} has no binary\n");
        unfinished.push(name.to_string());
    }
    // The binaries of a package share its metadata, but cargo-compete has settings for each.
    let share_a_judge = |a: &Plan, b: &Plan| {
        a.subject.package.id == b.subject.package.id && !compete::is_in(a.subject.package)
    };
    for plans in round.plans.chunk_by(share_a_judge) {
        let mut judge = None;
        for plan in plans {
            println!("{}", plan.subject.name());
            match test(workspace, plan, args, &mut judge) {
                Ok(more) => verdicts.extend(more),
                Err(error) => {
                    eprintln!("error: {error:#}");
                    unfinished.push(plan.subject.name());
                }
            }
            println!();
        }
    }

    println!("{}", summary(&verdicts, &unfinished));
    let is_accepted = |&verdict| verdict == Verdict::Accepted;
    let passed = unfinished.is_empty() && verdicts.iter().all(is_accepted);
    ExitCode::from(u8::from(!passed))
}

/// Builds one binary, prints a line for each of its cases, and returns their verdicts.
fn test(
    workspace: &Workspace,
    plan: &Plan,
    args: &Args,
    judge: &mut Option<Judge>,
) -> Result<Vec<Verdict>> {
    let subject = plan.subject;
    let cases = plan.cases(args)?;
    let built = match (args.bundled, args.debug) {
        (true, _) => bundle::executable(workspace, subject),
        (_, true) => compile::build(workspace, subject, Profile::Checked),
        _ => compile::release(workspace, subject),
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
    let judge = match judge {
        Some(judge) => judge,
        None => judge.insert(Judge::new(workspace, subject)?),
    };
    if args.debug {
        judge.debug();
    }
    let shape = match judge.is_interactive() {
        true => "NAME.in, which the interactor reads",
        false => "NAME.in with NAME.out or NAME.ans",
    };
    let folder = plan.folder.places();
    ensure!(!cases.is_empty(), "no cases in {folder}; a case is {shape}");

    let kept = workspace.target_dir().join("test").join(subject.name());
    let names = cases.iter().map(|case| show::printable(&case.name));
    let width = names.clone().map(|name| name.chars().count()).max();
    let width = width.unwrap_or(0);
    let verdicts = cases.iter().zip(names).map(|(case, name)| {
        let (verdict, line, details) = match judge.judge(&executable, case) {
            Ok(judgement) => {
                let time = show::time(judgement.run.usage.cpu, judge.limits_on(case));
                let memory = show::memory(judgement.run.usage.memory, judge.limits());
                let line = format!("{name:width$} {time}  {memory}");
                (
                    judgement.verdict,
                    line,
                    details(&judgement, case, &kept, args),
                )
            }
            // An unreadable file must not cost the other cases their verdicts.
            Err(error) => (Verdict::Unjudged, name, format!("{error:#}")),
        };
        println!("  {}  {line}", verdict.badge());
        if !details.is_empty() {
            println!("{}", show::indented(&details, MARGIN));
        }
        verdict
    });
    Ok(verdicts.collect())
}

/// What is shown below a verdict.
fn details(judgement: &Judgement, case: &Case, kept: &Path, args: &Args) -> String {
    let detail = match (&args.case, judgement.verdict) {
        (Some(_), _) => Detail::Everything,
        (None, Verdict::Accepted) => return judgement.explanation.clone(),
        (None, _) => Detail::FewLines,
    };
    let evidence = judgement.evidence(case, kept, detail);
    let evidence = evidence.unwrap_or_else(|error| format!("{error:#}"));
    format!("{}\n{evidence}", judgement.explanation)
        .trim_start()
        .into()
}

/// `3 of 5 cases accepted (1 WA, 1 TLE)`.
fn summary(verdicts: &[Verdict], unfinished: &[String]) -> String {
    let (accepted, failed): (Vec<&Verdict>, Vec<_>) =
        verdicts.iter().partition(|&&v| v == Verdict::Accepted);
    let cases = show::count(verdicts.len(), "case");
    let mut summary = match verdicts {
        [] => "no case was run".into(),
        _ => format!("{} of {cases} accepted", accepted.len()),
    };
    if !failed.is_empty() {
        let kinds = failed.iter().sorted().dedup_with_count();
        let kinds = kinds.map(|(count, verdict)| format!("{count} {verdict}"));
        summary += &format!(" ({})", kinds.format(", "));
    }
    if !unfinished.is_empty() {
        summary += &format!("; could not judge {}", unfinished.join(", "));
    }
    summary
}
