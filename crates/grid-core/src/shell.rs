//! What every solution's `main` does: standard input in, answers out, errors reported.
//!
//! A solution is a function from a [`Reader`] to lines of output.
//!
//! ```no_run
//! use std::io::Write;
//! use std::process::ExitCode;
//!
//! use grid_core::input::Reader;
//! use grid_core::shell::{self, Failure};
//!
//! fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
//!     let [rows, columns] = reader.numbers("a side", 1..=1000)?;
//!     reader.finish()?;
//!     Ok(writeln!(out, "{}", rows * columns)?)
//! }
//!
//! fn main() -> ExitCode {
//!     shell::run(solve)
//! }
//! ```

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use thiserror::Error;

use crate::input::{InputError, Reader};

/// Why a solution stopped early.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Failure {
    /// The input is wrong or unreadable.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs `solve` from standard input to standard output. It ignores the program's arguments.
///
/// Bad input gives `error: line L, column C: …` on standard error and status 2, after the
/// answers so far. A closed pipe ends the program quietly; any other failure to write gives
/// status 1.
pub fn run(solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    run_on(&mut Reader::new(io::stdin().lock()), &mut out, solve)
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

pub(crate) fn run_on(
    reader: &mut Reader,
    out: &mut dyn Write,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Result<(), Failure>,
) -> ExitCode {
    let solved = solve(reader, out);
    let flushed = out.flush().map_err(Failure::Output);
    let Err(failure) = solved.and(flushed) else {
        return ExitCode::SUCCESS;
    };
    let status = match &failure {
        Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS
        }
        Failure::Output(_) => 1,
        Failure::Input(_) => 2,
    };
    // `eprintln!` would panic if standard error were closed too.
    let _ = writeln!(io::stderr(), "error: {failure}");
    ExitCode::from(status)
}
