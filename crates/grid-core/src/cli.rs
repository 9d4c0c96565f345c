//! The command line of a solution, `NAME [FILE]`. It is local-only: a bundle has none of it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::input::Reader;
use crate::shell::{self, Failure};

/// Like [`shell::run`], but reads the file named on the command line, if there is one.
///
/// `--help` prints `about`, which should give the input format, and then the usage of the
/// program `name`. Misuse gives status 2.
pub fn run(
    name: &str,
    about: &str,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>,
) -> ExitCode {
    // Someone who types the input wants each answer at once.
    let mut out: Box<dyn Write> = match io::stdout().lock() {
        out if out.is_terminal() => Box::new(out),
        out => Box::new(BufWriter::new(out)),
    };
    let source = match parse(std::env::args_os().skip(1)) {
        Ok(Request::Help) => {
            let print = |_: &mut Reader, out: &mut dyn Write| Ok(write_help(out, name, about)?);
            return shell::run_on(&mut Reader::new(io::empty()), &mut out, print);
        }
        Ok(Request::Solve(file)) => open(file),
        Err(misuse) => Err(format!("{misuse}; try `{name} --help`")),
    };
    match source {
        Ok(source) => shell::run_on(&mut Reader::new(source), &mut out, solve),
        Err(message) => {
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(2)
        }
    }
}

enum Request {
    Help,
    Solve(Option<PathBuf>),
}

fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let mut file = None;
    let mut options_ended = false;
    for argument in arguments {
        let text = argument.to_string_lossy();
        match &*text {
            _ if options_ended || !text.starts_with('-') || text == "-" => {
                if file.replace(PathBuf::from(&argument)).is_some() {
                    return Err(format!("expected one file, found a second, `{text}`"));
                }
            }
            "--" => options_ended = true,
            "-h" | "--help" => return Ok(Request::Help),
            _ => return Err(format!("unknown option `{text}`")),
        }
    }
    Ok(Request::Solve(file.filter(|path| path.as_os_str() != "-")))
}

fn open(file: Option<PathBuf>) -> Result<Box<dyn Read>, String> {
    let Some(path) = file else {
        return Ok(Box::new(io::stdin().lock()));
    };
    match File::open(&path) {
        Ok(_) if path.is_dir() => Err(format!("cannot read `{}`: it is a folder", path.display())),
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(format!("cannot read `{}`: {error}", path.display())),
    }
}

fn write_help(out: &mut dyn Write, name: &str, about: &str) -> io::Result<()> {
    writeln!(out, "{}\n", about.trim_end())?;
    writeln!(out, "Usage: {name} [FILE]\n")?;
    writeln!(
        out,
        "Reads FILE, or standard input if FILE is missing or `-`."
    )?;
    writeln!(
        out,
        "Bad input is reported with its line and column, and gives exit status 2.\n"
    )?;
    writeln!(out, "Options:\n  -h, --help  Print this help")
}
