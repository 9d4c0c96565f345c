//! What every solution's `main` does.
//!
//! A solution is a function from a [`Reader`] to lines of output. This module connects it to the
//! judge, and reports its errors.
//!
//! `out` is buffered, so `process::exit` after `out.line` loses the answer. To stop early, write
//! `return Ok(())`. Deep in a recursion, call `out.flush()?` before `process::exit`.
//!
//! ```no_run
//! use std::io::Write;
//! use std::process::ExitCode;
//!
//! use grid_core::input::Reader;
//! use grid_core::output::Output;
//! use grid_core::shell::{self, Failure};
//!
//! fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
//!     let (rows, columns): (u64, u64) = reader.value()?;
//!     Ok(out.line(rows * columns)?)
//! }
//!
//! fn main() -> ExitCode {
//!     shell::run(solve)
//! }
//! ```

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;
use std::{panic, thread};

use thiserror::Error;

use crate::input::{InputError, Reader};

/// Why a solution stopped early.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is wrong or unreadable.
    #[error(transparent)]
    Input(InputError),
    /// Writing the output failed, or another call that gives an [`io::Error`]. Only an error of
    /// the shell's own output says `cannot write the output`.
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

/// The bytes of output that are held back.
pub(crate) const BUFFER: usize = 64 << 10;

/// Runs `solve` from standard input to standard output. It ignores the program's arguments.
///
/// The output is buffered, and flushed whenever the reader has to wait for more input. So an
/// interactive solution just writes its question and reads the reply.
///
/// Bad input gives `error: line L, column C: …` on standard error and status 2, after the
/// answers so far. A closed pipe ends the program quietly; any other failure gives status 1.
pub fn run(solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    run_on(&mut io::stdin(), &mut io::stdout(), BUFFER, Box::new(solve))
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
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>,
) -> ExitCode {
    run_on_files(input, output, Box::new(solve))
}

fn run_on_files(input: &str, output: &str, solve: Box<Solve>) -> ExitCode {
    let mut source: Box<dyn Read> = match input {
        "-" => Box::new(io::stdin()),
        _ if input == output => return fail(format!("`{input}` is both input and output"), 2),
        _ => match File::open(input) {
            Ok(file) => Box::new(file),
            Err(error) => return fail(format!("cannot read `{input}`: {error}"), 2),
        },
    };
    let mut sink: Box<dyn Write> = match output {
        "-" => Box::new(io::stdout()),
        _ => match File::create(output) {
            Ok(file) => Box::new(file),
            Err(error) => return fail(format!("cannot write `{output}`: {error}"), 1),
        },
    };
    run_on(&mut source, &mut sink, BUFFER, solve)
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
        Err(error) => fail(format!("cannot get a stack of {megabytes} MiB: {error}"), 1),
    })
}

/// Runs `solve` on `text` and returns what it wrote, for tests.
///
/// ```
/// let doubled = grid_core::shell::answer("21", |reader, out| {
///     Ok(writeln!(out, "{}", 2 * reader.number("a number", 0..=99)?)?)
/// });
/// assert_eq!(doubled.unwrap(), "42\n");
/// ```
pub fn answer(
    text: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>,
) -> Result<String, Failure> {
    let mut out = Vec::new();
    solve(&mut Reader::new(text.as_ref()), &mut out)?;
    Ok(String::from_utf8_lossy(&out).into_owned())
}

pub(crate) type Solve<'a> = dyn FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure> + 'a;

/// `solve` is boxed, so that this is compiled once and not after every edit to a solution.
pub(crate) fn run_on(
    source: &mut dyn Read,
    sink: &mut dyn Write,
    buffer: usize,
    solve: Box<Solve>,
) -> ExitCode {
    let mut out = &Shared(RefCell::new(BufWriter::with_capacity(buffer, sink)));
    let mut reader = Reader::new(FlushFirst(source, out));
    let solved = solve(&mut reader, &mut out);
    match solved.and(out.flush().map_err(Failure::Output)) {
        Err(Failure::Input(error)) => fail(error.to_string(), 2),
        Err(Failure::Parse(why)) => fail(format!("after line {}: {why}", reader.item.line), 2),
        Err(Failure::Output(error)) if error.kind() != ErrorKind::BrokenPipe => {
            fail(error.to_string(), 1)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Reports a failure. `eprintln!` would panic if standard error were closed too.
pub(crate) fn fail(message: String, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}

/// The output, which the solution writes and the input flushes.
struct Shared<W>(RefCell<W>);

impl<W: Write> Write for &Shared<W> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes).map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush().map_err(unwritable)
    }
}

fn unwritable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// An input that flushes the output before each read, since the read may wait for a reply. What
/// cannot be flushed stays in the buffer, so the last flush reports it.
struct FlushFirst<R, W>(R, W);

impl<R: Read, W: Write> Read for FlushFirst<R, W> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let _ = self.1.flush();
        self.0.read(bytes)
    }
}
