//! The macros that `#[macro_use] extern crate grid_core;` gives to every module of a solution.

use std::cell::Cell;
use std::fmt::{Arguments, Write as _};
use std::io::{self, Write};

use super::stream::{self, ROOM};

/// The standard macro, but in order with a solution's `out`. See [`emit`].
#[macro_export]
macro_rules! print {
    ($($format:tt)*) => {
        $crate::shell::emit(format_args!($($format)*), "")
    };
}

/// The standard macro, but in order with a solution's `out`. See [`emit`].
#[macro_export]
macro_rules! println {
    () => {
        $crate::shell::emit(format_args!(""), "\n")
    };
    ($($format:tt)*) => {
        $crate::shell::emit(format_args!($($format)*), "\n")
    };
}

/// What `print!` and `println!` call: writes `text` and then `end` to the solution's output.
///
/// Once the solution's reader has been used, the text is buffered as `out` is. Until then it goes
/// straight to [`io::stdout`], since the program may hold a dialogue by its own means.
///
/// If the output cannot be written, it ends the program as [`run`](super::run) would.
pub fn emit(text: Arguments, end: &str) {
    thread_local!(static SPARE: Cell<String> = {
        stream::flush_at_exit();
        Cell::default()
    });
    // A `Display` may itself print or exit, so no lock is held while it runs.
    let mut line = SPARE.try_with(Cell::take).unwrap_or_default();
    line.write_fmt(text).expect("a `Display` failed");
    line.push_str(end);
    if let Err(error) = send(line.as_bytes()) {
        std::process::exit(super::unwritable(error).into());
    }
    line.clear();
    let _ = SPARE.try_with(|spare| spare.set(line));
}

fn send(bytes: &[u8]) -> io::Result<()> {
    if super::capture::keep(bytes) {
        return Ok(());
    }
    let mut stream = stream::lock();
    if stream.has_reader || stream.file.is_some() {
        stream.queue.extend(bytes);
        return match stream.queue.len() {
            ROOM.. => stream.flush(),
            _ => Ok(()),
        };
    }
    if !stream.queue.is_empty() {
        stream.flush()?;
    }
    drop(stream);
    io::stdout().write_all(bytes)
}
