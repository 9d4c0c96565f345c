//! `cargo xtask bundle`: one source file for each solution.

mod args;
mod cases;
mod clipboard;
mod compiler;
mod files;
mod output;
mod request;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use bundler::{Bundle, Comparison, Compiler, Options};

pub use self::args::Args;
use crate::compile::Executable;
use crate::misuse::Misuse;
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

const SAME_CODE: &str = "same code as Cargo's build";
const CRASH: &str = "the bundler has crashed, which is no fault of your code";

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    // A mistyped `--judge` is misuse, whatever there is to bundle.
    args.site()?;
    let (mut errors, mut status) = (Vec::new(), 0);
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
pub fn executable(workspace: &Workspace, subject: Subject) -> Result<Executable> {
    let args = Args::default().completed_by(subject.package)?;
    let compiler = compiler::choose(workspace, subject, None, args.site()?)?;
    make(workspace, subject, &args.options(subject)?, false)
        .and_then(|bundle| {
            Executable::in_scratch(workspace, |folder| {
                Ok(bundle.compile(&compiler, folder, &request::tell)?)
            })
        })
        .with_context(|| format!("cannot bundle {}", subject.name()))
}

fn deliver(workspace: &Workspace, subject: Subject, args: &Args) -> Result<()> {
    let args = &args.completed_by(subject.package)?;
    let choose = || compiler::choose(workspace, subject, args.rustc.as_deref(), args.site()?);
    let compiler = (!args.no_check).then(choose).transpose()?;
    let name = subject.name();
    let failure = || format!("cannot bundle {name}");
    let options = args.options(subject)?;
    if let Some(warning) = args.missing_edition() {
        eprintln!("warning: {name}: {warning}");
    }
    let bundle = make(workspace, subject, &options, args.verbose).with_context(failure)?;
    let checked = match &compiler {
        Some(compiler) => {
            check(workspace, subject, args, &bundle, compiler).with_context(failure)?
        }
        None => "not checked".into(),
    };

    let text = bundle.text();
    let destination = if args.stdout {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
            _ => name,
        }
    } else {
        let file = output::write(
            workspace,
            args.out_dir.as_deref(),
            &subject.file_stem(),
            text,
        )?;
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
    subject: Subject,
    options: &Options,
    is_verbose: bool,
) -> Result<Bundle> {
    let show = |progress| request::show(progress, subject, options, is_verbose);
    let target = request::target(workspace, subject);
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
            subject.name()
        );
    }
    Ok(bundle)
}

/// Compiles and judges `bundle`, and says how.
fn check(
    workspace: &Workspace,
    subject: Subject,
    args: &Args,
    bundle: &Bundle,
    compiler: &Compiler,
) -> Result<String> {
    let program = Executable::in_scratch(workspace, |folder| {
        Ok(bundle.compile(compiler, folder, &request::tell)?)
    })?;
    let cases = cases::judge(
        workspace,
        subject,
        &program,
        args.cases.as_deref(),
        args.site()?,
    )?;
    Ok(format!("compiled by {}, {cases}", compiler.version()))
}
