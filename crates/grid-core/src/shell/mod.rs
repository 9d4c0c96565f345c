//! What every solution's `main` does.
//!
//! A solution is a function from a [`Reader`] to lines of output. This module connects it to the
//! judge, and reports its errors. The [`prelude`](crate::prelude) shows a whole one.

mod capture;
mod macros;
pub(crate) mod stream;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitCode;
use std::{panic, thread};

use thiserror::Error;

use crate::input::{InputError, Reader};
pub use capture::answer;
pub use macros::emit;

/// What a solution returns.
pub type Outcome = Result<(), Failure>;

/// Why a solution stopped early.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is wrong or unreadable.
    #[error(transparent)]
    Input(InputError),
    /// Writing the output failed, or another call that gives an [`io::Error`].
    #[error("{0}")]
    Output(#[source] io::Error),
    /// The solution's own `text.parse()?` failed. This says why, and where in the source.
    ///
    /// ```
    /// use grid_core::output::Output;
    /// use grid_core::shell;
    ///
    /// let area = |text| {
    ///     shell::answer(text, |reader, out| {
    ///         let line = reader.line()?;
    ///         let (width, height) = line.split_once('x').unwrap();
    ///         Ok(out.line(width.parse::<u32>()? * height.parse::<u32>()?)?)
    ///     })
    /// };
    /// assert_eq!(area("3x4").unwrap(), "12\n");
    /// assert!(area("3xy").unwrap_err().to_string().contains("invalid digit"));
    /// ```
    #[error("{0}")]
    Parse(String),
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

macro_rules! parse_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            #[track_caller]
            fn from(error: $error) -> Self {
                let call = panic::Location::caller();
                Self::Parse(format!("the `parse` at {call} failed: {error}"))
            }
        }
    )*};
}
parse_errors!(std::num::ParseIntError, std::num::ParseFloatError);
parse_errors!(std::char::ParseCharError, std::str::ParseBoolError);

/// Runs `solve` from standard input to standard output. It ignores the program's arguments.
///
/// The output is buffered. It is flushed at the end, even by `process::exit`, and whenever the
/// reader has to wait for more input. So an interactive solution just writes its question and
/// reads the reply.
///
/// Bad input gives `error: line L, column C: …` on standard error and status 2, after the
/// answers so far. A closed pipe ends the program quietly; any other failure gives status 1.
#[inline]
pub fn run(solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome) -> ExitCode {
    run_on(io::stdin(), &mut stream::out(), solve)
}

/// Like [`run`], for a judge that names the files. `-` is standard input or standard output.
///
/// The output file is created only once the input is open.
///
/// ```no_run
/// use grid_core::output::Output;
///
/// fn main() -> std::process::ExitCode {
///     grid_core::shell::run_files("double.in", "double.out", |reader, out| {
///         Ok(out.line(2 * reader.value::<i64>()?)?)
///     })
/// }
/// ```
pub fn run_files(
    input: &str,
    output: &str,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
) -> ExitCode {
    let (source, file) = match open(input, output) {
        Ok(opened) => opened,
        Err(status) => return status.into(),
    };
    let mut out = stream::out();
    stream::lock().file = file;
    let status = run_on(source, &mut out, solve);
    let mut stream = stream::lock();
    (stream.file, stream.queue) = (None, Vec::new());
    status
}

fn open(input: &str, output: &str) -> Result<(Box<dyn Read>, Option<File>), u8> {
    let unreadable = |error| fail(format!("cannot read `{input}`: {error}"), 2);
    let uncreated = |error| fail(format!("cannot write `{output}`: {error}"), 1);
    let source: Box<dyn Read> = match input {
        "-" => Box::new(io::stdin()),
        _ if input == output => return Err(fail(format!("`{input}` is both input and output"), 2)),
        _ => Box::new(File::open(input).map_err(unreadable)?),
    };
    let file = (output != "-").then(|| File::create(output));
    Ok((source, file.transpose().map_err(uncreated)?))
}

/// Runs `main` on a stack of `megabytes` MiB, for deep recursion on a judge that gives little.
///
/// Only the part of the stack that is used takes memory. If the system refuses that much, it says
/// so and gives status 1.
///
/// ```
/// use grid_core::shell;
///
/// fn depth(levels: u32) -> u32 {
///     if levels == 0 { 0 } else { 1 + depth(levels - 1) }
/// }
///
/// fn main() -> std::process::ExitCode {
///     shell::with_stack(256, || shell::run(|_, out| Ok(writeln!(out, "{}", depth(1_000_000))?)))
/// }
/// ```
pub fn with_stack(megabytes: u16, main: impl FnOnce() -> ExitCode + Send) -> ExitCode {
    let bytes = usize::from(megabytes).saturating_mul(1 << 20);
    let builder = thread::Builder::new().name("main".into()).stack_size(bytes);
    thread::scope(|scope| match builder.spawn_scoped(scope, main) {
        Ok(thread) => thread
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(error) => fail(format!("cannot get a stack of {megabytes} MiB: {error}"), 1).into(),
    })
}

/// Every way to run a solution ends here.
#[inline]
pub(crate) fn run_on(
    source: impl Read,
    out: &mut dyn Write,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
) -> ExitCode {
    let mut reader = Reader::new(source);
    reader.before_waiting = || {
        let mut stream = stream::lock();
        stream.has_reader = true;
        let _ = stream.flush();
    };
    ExitCode::from(match (solve(&mut reader, out), out.flush()) {
        (Err(Failure::Input(error)), _) => fail(error.to_string(), 2),
        (Err(Failure::Parse(why)), _) => fail(format!("after line {}: {why}", reader.item.line), 2),
        (_, Err(error)) => unwritable(error),
        (Err(Failure::Output(error)), _) => fail(error.to_string(), 1),
        _ => 0,
    })
}

fn unwritable(error: io::Error) -> u8 {
    match error.kind() {
        ErrorKind::BrokenPipe => 0,
        _ => fail(format!("cannot write the output: {error}"), 1),
    }
}

/// `eprintln!` would panic if standard error were closed too.
pub(crate) fn fail(message: String, status: u8) -> u8 {
    let _ = writeln!(io::stderr(), "error: {message}");
    status
}
