//! `cargo xtask bundle`: one std-only source file for each solution.
//!
//! [`pipeline`] runs the stages: [`resolve`], [`load`], [`configure`], [`expand`], [`prune`],
//! [`relocate`], [`audit`] and [`mod@print`]. Then [`verify`] compiles the result,
//! and [`cases`] runs it.

mod args;
mod audit;
mod cases;
mod clipboard;
mod configure;
mod diagnostics;
mod edition;
mod expand;
mod files;
mod hollow;
mod load;
mod names;
mod output;
mod pipeline;
mod print;
mod program;
mod prune;
mod refusal;
mod relocate;
mod resolve;
mod sources;
mod stringify;
mod tokens;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

pub use self::args::Args;
pub use self::edition::Edition;
pub use self::resolve::act_as_rustc_wrapper;
use self::verify::Compiler;
use crate::compile::Executable;
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    // A mistyped `--judge` is misuse, whatever there is to bundle.
    args.site()?;
    let mut errors = Vec::new();
    // One broken problem holds up no other.
    for subject in args.subjects(workspace)? {
        if let Err(error) = deliver(workspace, subject, args) {
            let error = format!("{error:#}");
            // Every problem fails alike on a compiler that cannot run.
            if !errors.contains(&error) {
                eprintln!("error: {error}");
                errors.push(error);
            }
        }
    }
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}

/// The bundle that `bundle` makes without options, compiled with bare `rustc -O`.
pub fn executable(workspace: &Workspace, subject: Subject) -> Result<Executable> {
    let args = Args::default().completed_by(subject.package)?;
    let compiler = Compiler::choose(workspace, None, args.site()?)?;
    pipeline::bundle(workspace, subject, &args)
        .and_then(|bundle| {
            Executable::in_scratch(workspace, |folder| compiler.compile(&bundle, folder))
        })
        .with_context(|| format!("cannot bundle {}", subject.name()))
}

fn deliver(workspace: &Workspace, subject: Subject, args: &Args) -> Result<()> {
    let args = &args.completed_by(subject.package)?;
    let choose = || Compiler::choose(workspace, args.rustc.as_deref(), args.site()?);
    let compiler = (!args.no_check).then(choose).transpose()?;
    let name = subject.name();
    let failure = || format!("cannot bundle {name}");
    let bundle = pipeline::bundle(workspace, subject, args).with_context(failure)?;
    let checked = match &compiler {
        Some(compiler) => check(workspace, subject, &bundle, compiler).with_context(failure)?,
        None => "not checked".into(),
    };

    let text = &bundle.printed.text;
    let destination = if args.stdout {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
            _ => name,
        }
    } else {
        let file = output::write(workspace, args.out_dir.as_deref(), &name, text)?;
        show::path(&file)
    };
    let size = args.limit()?.measure(text);
    eprintln!(
        "{destination}: {size}, edition {}, {checked}",
        bundle.edition
    );
    if args.copy {
        clipboard::copy(text)?;
        eprintln!("copied to the clipboard");
    }
    Ok(())
}

/// Verifies `bundle`, and says how.
fn check(
    workspace: &Workspace,
    subject: Subject,
    bundle: &pipeline::Bundle,
    compiler: &Compiler,
) -> Result<String> {
    let program = Executable::in_scratch(workspace, |folder| compiler.compile(bundle, folder))?;
    let cases = cases::run(workspace, subject, &program)?;
    Ok(format!("compiled by {}, {cases}", compiler.version))
}
