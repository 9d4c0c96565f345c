//! `cargo xtask bundle`: one std-only source file for each solution.

mod args;
mod cases;
mod clipboard;
mod compiler;
mod files;
mod output;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use bundler::{Bundle, Compiler, Options, Progress, Target, TargetKind};

pub use self::args::Args;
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
    let compiler = compiler::choose(workspace, None, args.site()?)?;
    make(workspace, subject, &args.options(subject)?)
        .and_then(|bundle| {
            Executable::in_scratch(workspace, |folder| Ok(bundle.compile(&compiler, folder)?))
        })
        .with_context(|| format!("cannot bundle {}", subject.name()))
}

fn deliver(workspace: &Workspace, subject: Subject, args: &Args) -> Result<()> {
    let args = &args.completed_by(subject.package)?;
    let choose = || compiler::choose(workspace, args.rustc.as_deref(), args.site()?);
    let compiler = (!args.no_check).then(choose).transpose()?;
    let name = subject.name();
    let failure = || format!("cannot bundle {name}");
    let options = args.options(subject)?;
    let bundle = make(workspace, subject, &options).with_context(failure)?;
    let checked = match &compiler {
        Some(compiler) => check(workspace, subject, &bundle, compiler).with_context(failure)?,
        None => "not checked".into(),
    };

    let text = bundle.text();
    let destination = if args.stdout {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
            _ => name,
        }
    } else {
        let file = output::write(workspace, args.out_dir.as_deref(), &name, text)?;
        show::path(&file)
    };
    let size = options.limit.measure(text);
    eprintln!(
        "{destination}: {size}, edition {}, {checked}",
        bundle.edition()
    );
    if args.copy {
        clipboard::copy(text)?;
        eprintln!("copied to the clipboard");
    }
    Ok(())
}

fn make(workspace: &Workspace, subject: Subject, options: &Options) -> Result<Bundle> {
    let target = Target {
        workspace: workspace.root().into(),
        cache: workspace.target_dir().join("xtask"),
        package: subject.package.id.clone(),
        manifest: subject.package.manifest_path.clone().into(),
        kind: if subject.target.is_bin() {
            TargetKind::Binary
        } else {
            TargetKind::Example
        },
        name: subject.target.name.clone(),
        features: subject.features().to_vec(),
    };
    let (name, limit) = (subject.name(), options.limit);
    let show = |progress| match progress {
        Progress::Cargo(line) => eprintln!("{line}"),
        Progress::Step { verb, object } => eprintln!("{verb:>12} {object}"),
        Progress::Shrinking { how, size } => {
            eprintln!("{name}: {how}, as {size} is over the limit of {limit}");
        }
        Progress::Note(note) => eprintln!("note: {note}"),
        Progress::Warning(warning) => eprintln!("warning: {warning}"),
    };
    Ok(bundler::bundle(&target, options, &show)?)
}

/// Verifies `bundle`, and says how.
fn check(
    workspace: &Workspace,
    subject: Subject,
    bundle: &Bundle,
    compiler: &Compiler,
) -> Result<String> {
    let program =
        Executable::in_scratch(workspace, |folder| Ok(bundle.compile(compiler, folder)?))?;
    let cases = cases::run(workspace, subject, &program)?;
    Ok(format!("compiled by {}, {cases}", compiler.version()))
}
