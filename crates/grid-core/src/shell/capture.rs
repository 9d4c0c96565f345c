//! Running a solution on a text, for tests.

use std::cell::RefCell;
use std::io::{self, Write};

use super::{Failure, Outcome};
use crate::input::Reader;

thread_local! {
    /// What this thread has written, while it is within [`answer`].
    static WRITTEN: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

/// Runs `solve` on `text` and returns what it wrote, for tests. That includes what grid-core's
/// `println!` printed on the calling thread.
///
/// ```
/// let doubled = grid_core::shell::answer("21", |reader, out| {
///     Ok(writeln!(out, "{}", 2 * reader.number("a number", 0..=99)?)?)
/// });
/// assert_eq!(doubled.unwrap(), "42\n");
/// ```
pub fn answer(
    text: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Reader, &mut dyn Write) -> Outcome,
) -> Result<String, Failure> {
    let mut capture = Capture(WRITTEN.replace(Some(Vec::new())));
    solve(&mut Reader::new(text.as_ref()), &mut capture)?;
    Ok(String::from_utf8_lossy(&WRITTEN.take().unwrap_or_default()).into_owned())
}

/// Keeps `bytes` if this thread is within [`answer`], and says whether it is.
pub(super) fn keep(bytes: &[u8]) -> bool {
    let add = |written: &RefCell<Option<Vec<u8>>>| {
        (written.borrow_mut().as_mut()).map(|written| written.extend(bytes))
    };
    WRITTEN.try_with(add) == Ok(Some(()))
}

/// The `out` of [`answer`]. It holds what an outer call has captured so far.
struct Capture(Option<Vec<u8>>);

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        keep(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        WRITTEN.set(self.0.take());
    }
}
