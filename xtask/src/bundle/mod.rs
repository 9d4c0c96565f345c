//! `cargo xtask bundle`: one std-only source file for each solution.
//!
//! [`pipeline`] runs the stages: [`resolve`], [`load`], [`configure`], [`expand`], [`prune`],
//! [`relocate`], [`audit`] and [`mod@print`]. Then [`verify`] compiles the result and runs it.

mod args;
mod audit;
mod clipboard;
mod configure;
mod diagnostics;
mod edition;
mod expand;
mod files;
mod hollow;
pub mod judges;
mod load;
mod names;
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
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cargo_metadata::Package;

pub use self::args::Args;
use self::args::Subject;
pub use self::resolve::act_as_rustc_wrapper;
use self::verify::Compiler;
use crate::workspace::Workspace;
use crate::{compile, show};

pub fn run(workspace: &Workspace, args: &Args) -> Result<ExitCode> {
    let (site, subjects) = (args.site()?, args.subjects(workspace)?);
    let choose = || Compiler::choose(workspace, args.rustc.as_deref(), site);
    let compiler = (!args.no_check).then(choose).transpose()?;
    let mut status = ExitCode::SUCCESS;
    // One broken problem holds up no other.
    for subject in subjects {
        if let Err(error) = deliver(workspace, subject, args, compiler.as_ref()) {
            eprintln!("error: {error:#}");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// The package's bundle, made with the default options and compiled with bare `rustc -O`.
pub fn executable(workspace: &Workspace, package: &Package) -> Result<PathBuf> {
    let subject = Subject {
        package,
        target: compile::solution(package)?,
    };
    let failure = || format!("cannot bundle {}", subject.name());
    let bundle = pipeline::bundle(workspace, subject, &Args::default()).with_context(failure)?;
    let folder = workspace
        .target_dir()
        .join("xtask")
        .join("bundled")
        .join(subject.name());
    Compiler::choose(workspace, None, None)?
        .compile(&bundle, &folder)
        .with_context(failure)
}

fn deliver(
    workspace: &Workspace,
    subject: Subject,
    args: &Args,
    compiler: Option<&Compiler>,
) -> Result<()> {
    let name = subject.name();
    let failure = || format!("cannot bundle {name}");
    let bundle = pipeline::bundle(workspace, subject, args).with_context(failure)?;
    let checked = match compiler {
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
        let folder = args
            .out_dir
            .clone()
            .unwrap_or(workspace.target_dir().join("bundle"));
        let file = folder.join(format!("{name}.rs"));
        files::write_whole(&file, text)?;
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
    let scratch = tempfile::tempdir_in(workspace.target_dir().join("xtask"))?;
    let program = compiler.compile(bundle, scratch.path())?;
    let cases = match verify::run_cases(workspace, subject, &program)? {
        0 => "no test cases to run".into(),
        count => format!("ran {}", show::count(count, "case")),
    };
    Ok(format!("compiled by {}, {cases}", compiler.version))
}
