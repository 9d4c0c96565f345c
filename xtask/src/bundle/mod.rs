//! `cargo xtask bundle`: one source file for each solution.

mod args;
mod cases;
mod clipboard;
mod compiler;
mod output;
mod request;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use bundler::{Bundle, Comparison, Compiler, Options, Progress};

pub use self::args::Args;
use crate::compile::{Executable, mixed_printing};
use crate::judge::Role;
use crate::misuse::Misuse;
use crate::problem::Problem;
use crate::resolve::Subject;
use crate::show;
use crate::workspace::Workspace;

const SAME_CODE: &str = "same code as Cargo's build";
const CRASH: &str = "the bundler has crashed, which is no fault of your code";

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    // A mistyped `--judge` is misuse, whatever there is to bundle.
    args.site()?;
    let missed = args.selection.missed(workspace, &args.problems);
    let (mut errors, mut status) = (Vec::new(), u8::from(!missed.is_empty()));
    // One broken problem holds up no other.
    for subject in args.subjects(workspace)? {
        let done = match &args.verify {
            Some(file) => verify::run(workspace, subject, args, file),
            None => deliver(workspace, subject, args),
        };
        if let Err(error) = done {
            status = status.max(if error.is::<Misuse>() { 2 } else { 1 });
            let error = format!("{error:#}");
            // Every problem fails alike on a compiler that cannot run.
            if !errors.contains(&error) {
                eprintln!("error: {error}");
                errors.push(error);
            }
        }
    }
    Ok(ExitCode::from(status))
}

/// The bundle that `bundle` makes without options, compiled as its judge would.
pub fn executable(workspace: &Workspace, problem: &Problem) -> Result<Executable> {
    let compiler = compiler::choose(workspace, problem, None)?;
    let bundle = make(workspace, problem, &Args::default().options(problem), false);
    let built = bundle.and_then(|bundle| compile(workspace, &bundle, &compiler, &request::tell));
    built.with_context(|| format!("cannot bundle {}", problem.name))
}

/// Fills the caches as bundling `problem` would, without a word.
pub fn rehearse(workspace: &Workspace, problem: &Problem) -> Result<()> {
    let options = Args::default().options(problem);
    let bundle = bundler::bundle(&request::target(workspace, problem)?, &options, &|_| {})?;
    // Only the check builds a judge's own crates.
    if options.judge_crates || problem.site.is_none() {
        let compiler = compiler::find(workspace, problem, None)?;
        compile(workspace, &bundle, &compiler, &|_| {})?;
    }
    Ok(())
}

fn deliver(workspace: &Workspace, subject: Subject, args: &Args) -> Result<()> {
    let problem = &args.problem(workspace, subject)?;
    show::warn(&problem.remarks);
    let choose = || compiler::choose(workspace, problem, args.rustc.as_deref());
    let compiler = (!args.no_check).then(choose).transpose()?;
    let (name, options) = (problem.name.clone(), args.options(problem));
    let failure = || format!("cannot bundle {name}");
    show::warn(
        args.missing_edition(problem)
            .map(|it| format!("{name}: {it}")),
    );
    let bundle = make(workspace, problem, &options, args.verbose).with_context(failure)?;
    let check = |compiler: Compiler| {
        let program = compile(workspace, &bundle, &compiler, &request::tell)?;
        show::warn(mixed_printing(&program));
        if let (Some(folder), []) = (&args.cases, &problem.cases[..]) {
            bail!("no cases in {}", show::path(folder));
        }
        let served = problem
            .cases
            .is_empty()
            .then(|| cases::served_by(workspace, subject));
        let cases = match served.flatten() {
            Some(served) => cases::judge(workspace, &served, &program, Role::Reference)?,
            None => cases::judge(workspace, problem, &program, Role::Solution)?,
        };
        Ok(format!("compiled by {}, {cases}", compiler.version()))
    };
    let checked = compiler
        .map_or(Ok("not checked".into()), check)
        .with_context(failure)?;

    let text = bundle.text();
    let destination = if args.stdout {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
            _ => name,
        }
    } else {
        let file = output::write(workspace, args.out_dir.as_deref(), &problem.file_stem, text)?;
        show::path(&file)
    };
    let size = options.limit.measure(text);
    let compared = match bundle.comparison() {
        Comparison::Same => SAME_CODE,
        Comparison::Incomplete(_) => "not fully compared",
        Comparison::Skipped => "not compared with Cargo's build",
    };
    eprintln!(
        "{destination}: {size}, edition {}, {compared}, {checked}",
        bundle.edition()
    );
    if args.copy {
        clipboard::copy(text)?;
        eprintln!("copied to the clipboard");
    }
    Ok(())
}

fn make(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    is_verbose: bool,
) -> Result<Bundle> {
    let show = |progress| request::show(progress, problem, options, is_verbose);
    let target = request::target(workspace, problem)?;
    let bundle = panic::catch_unwind(AssertUnwindSafe(|| {
        bundler::bundle(&target, options, &show)
    }));
    let bundle = bundle.map_err(|_| match options.compare {
        true => anyhow!("{CRASH}; `bundle --no-compare` takes a simpler way, and may get past it"),
        false => anyhow!(CRASH),
    })??;
    if let Comparison::Incomplete(part) = bundle.comparison() {
        eprintln!(
            "warning: {}: cannot compare {part} with Cargo's build",
            problem.name
        );
    }
    Ok(bundle)
}

fn compile(
    workspace: &Workspace,
    bundle: &Bundle,
    compiler: &Compiler,
    tell: &(dyn Fn(Progress) + Sync),
) -> Result<Executable> {
    Executable::in_scratch(workspace, |folder| {
        Ok(bundle.compile(compiler, folder, tell)?)
    })
}
