//! `cargo xtask test`: a judge's verdict on every case.

use std::path::PathBuf;
use std::process::ExitCode;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;

use crate::compile::Executable;
use crate::judge::{self, Judge, Verdict};
use crate::misuse::Misuse;
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{bundle, compile, show};

#[derive(clap::Args)]
pub struct Args {
    /// Package names or judge ids [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Take the cases from DIR/PACKAGE, or else from DIR [default: testdata/PACKAGE]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// Judge the bundle, compiled with bare `rustc -O`, instead of Cargo's build
    #[arg(long)]
    bundled: bool,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    if let Some(folder) = args.cases.as_ref().filter(|folder| !folder.is_dir()) {
        let message = format!(
            "--cases takes a folder, and {} is not one",
            folder.display()
        );
        return Err(Misuse(message).into());
    }
    let mut verdicts = Vec::new();
    let mut unfinished = Vec::new();
    for package in workspace.select(&args.problems)? {
        println!("{}", package.name);
        if let Err(error) = test(workspace, package, args, &mut verdicts) {
            eprintln!("error: {error:#}");
            unfinished.push(package.name.as_str());
        }
        println!();
    }

    println!("{}", summary(&verdicts, &unfinished));
    let is_accepted = |&verdict| verdict == Verdict::Accepted;
    let passed = unfinished.is_empty() && verdicts.iter().all(is_accepted);
    Ok(ExitCode::from(u8::from(!passed)))
}

/// Prints a line for each of the package's cases, and adds its verdict to `verdicts`.
fn test(
    workspace: &Workspace,
    package: &Package,
    args: &Args,
    verdicts: &mut Vec<Verdict>,
) -> Result<()> {
    let subject = Subject::solution(package)?;
    let folder = match &args.cases {
        Some(folder) if folder.join(&*package.name).is_dir() => folder.join(&*package.name),
        Some(folder) => folder.clone(),
        None => subject.case_folder(workspace),
    };
    let cases = judge::cases(&folder)?;
    for (path, why) in judge::ignored_answers(&folder)? {
        eprintln!("warning: {} is ignored: {why}", show::path(&path));
    }
    let built = if args.bundled {
        bundle::executable(workspace, subject)
    } else {
        compile::release(workspace, subject).map(Executable::from)
    };
    let executable = match built {
        Ok(executable) => executable,
        Err(error) => {
            let why = show::indented(&format!("{error:#}"), 7);
            println!("  {}  {}", Verdict::CompileError.badge(), why.trim_start());
            verdicts.extend(vec![Verdict::CompileError; cases.len().max(1)]);
            return Ok(());
        }
    };
    ensure!(
        !cases.is_empty(),
        "no cases in {}; a case is NAME.in with NAME.out or NAME.ans",
        show::path(&folder)
    );

    let mut judge = Judge::new(workspace, package)?;
    let names = cases.iter().map(|case| show::printable(&case.name));
    let width = names.clone().map(|name| name.chars().count()).max();
    let width = width.unwrap_or(0);
    for (case, name) in cases.iter().zip(names) {
        let judgement = match judge.judge(&executable, case) {
            Ok(judgement) => judgement,
            // An unreadable file or a failed checker must not cost the other cases their verdicts.
            Err(error) => {
                let why = show::indented(&format!("{error:#}"), 7);
                println!("  {}  {name}\n{why}", Verdict::Unjudged.badge());
                verdicts.push(Verdict::Unjudged);
                continue;
            }
        };
        let usage = judgement.run.usage;
        println!(
            "  {}  {name:width$} {}  {}",
            judgement.verdict.badge(),
            show::time(usage.cpu, judge.limits()),
            show::memory(usage.memory, judge.limits()),
        );
        if !judgement.explanation.is_empty() {
            println!("{}", show::indented(&judgement.explanation, 7));
        }
        verdicts.push(judgement.verdict);
    }
    Ok(())
}

/// `3 of 5 cases accepted (1 WA, 1 TLE)`.
fn summary(verdicts: &[Verdict], unfinished: &[&str]) -> String {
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
