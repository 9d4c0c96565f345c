//! The command line of a solution, `NAME [FILE]`. It is local-only: a bundle has none of it.

mod arguments;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::input::Reader;
use crate::local::picture::{Canvas, Document};
use crate::shell::{self, stream, Outcome};
use arguments::{Arguments, Options, Request};

/// Like [`shell::run`], but reads the file named on the command line, if there is one.
///
/// `--help` prints `about`, which should give the input format, and then the usage of the
/// program `name`. Misuse gives status 2.
pub fn run(
    name: &str,
    about: &str,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
) -> ExitCode {
    run_plainly(name, about, Box::new(solve))
}

/// Boxed, so that this file is compiled once and not after every edit to a solution.
type Solve<'a> = dyn FnOnce(&mut Reader, &mut dyn Write) -> Outcome + 'a;
type Draw<'a> = Box<dyn FnOnce(&mut Reader, &mut Canvas) -> Outcome + 'a>;

fn run_plainly(name: &str, about: &str, solve: Box<Solve>) -> ExitCode {
    start(name, about, Options::HelpOnly, |_, source| {
        run_from(source, solve)
    })
}

/// Like [`run`], with the options `--show`, `--steps` and `--svg OUT`.
///
/// Given any of them, it calls `draw` in place of `solve`, to write the same answers and draw a
/// scene after each. [`picture`](crate::picture) has an example.
pub fn run_with_pictures(
    name: &str,
    about: &str,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
    draw: impl FnOnce(&mut Reader, &mut Canvas) -> Outcome,
) -> ExitCode {
    run_or_draw(name, about, Box::new(solve), Box::new(draw))
}

fn run_or_draw(name: &str, about: &str, solve: Box<Solve>, draw: Draw) -> ExitCode {
    start(name, about, Options::Pictures, |arguments, source| {
        if !arguments.wants_pictures() {
            return run_from(source, solve);
        }
        let mut document = Document::default();
        let status = run_from(source, |reader, out| {
            let Arguments { show, steps, .. } = *arguments;
            let svg = arguments.svg.is_some().then_some(&mut document);
            draw(
                reader,
                &mut Canvas {
                    out,
                    show,
                    steps,
                    colour: wants_colour(),
                    svg,
                },
            )
        });
        match &arguments.svg {
            // Bad input keeps the scenes before it, but does not blank an earlier picture.
            Some(path) if status == ExitCode::SUCCESS || !document.is_empty() => {
                save(document, path, status)
            }
            _ => status,
        }
    })
}

/// Deals with `--help` and misuse, and otherwise hands the input to `work`.
fn start(
    name: &str,
    about: &str,
    options: Options,
    work: impl FnOnce(&Arguments, Box<dyn Read>) -> ExitCode,
) -> ExitCode {
    match arguments::parse(std::env::args_os().skip(1), options) {
        Ok(Request::Help) => run_from(io::empty(), |_, out| {
            Ok(out.write_all(arguments::help(name, about, options).as_bytes())?)
        }),
        Ok(Request::Solve(arguments)) => match open(arguments.file.as_deref()) {
            Ok(source) => work(&arguments, source),
            Err(message) => fail(message, 2),
        },
        Err(misuse) => fail(format!("{misuse}; try `{name} --help`"), 2),
    }
}

fn run_from(
    source: impl Read,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
) -> ExitCode {
    shell::run_on(source, &mut stream::out(), solve)
}

fn fail(message: String, status: u8) -> ExitCode {
    shell::fail(message, status).into()
}

fn open(file: Option<&Path>) -> Result<Box<dyn Read>, String> {
    let Some(path) = file else {
        return Ok(Box::new(io::stdin()));
    };
    match File::open(path) {
        Ok(_) if path.is_dir() => Err(format!("cannot read `{}`: it is a folder", path.display())),
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(format!("cannot read `{}`: {error}", path.display())),
    }
}

fn wants_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

/// Writes the SVG, and passes on `status` unless that fails.
fn save(mut document: Document, path: &Path, status: ExitCode) -> ExitCode {
    if let Some(warning) = document.finish() {
        let _ = writeln!(io::stderr(), "warning: {warning}");
    }
    match fs::write(path, document.to_string()) {
        Ok(()) => status,
        Err(error) => fail(format!("cannot write `{}`: {error}", path.display()), 1),
    }
}
