//! What is wrong with an input, and where.

use std::fmt::{self, Display, Formatter};

use thiserror::Error;

/// A position in the input text. Both parts count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, blank and comment lines included.
    pub line: u64,
    /// The character in that line. A tab counts as one.
    pub column: u64,
}

impl Place {
    /// An error at this place, for a rule that only the caller knows.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("\n  7".as_bytes());
    /// let side = reader.number("the side", 2..=100)?;
    /// let error = reader.place().expected("an even side", side);
    /// assert_eq!(error.to_string(), "line 2, column 3: expected an even side, found 7");
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[cold]
    pub fn expected(self, wanted: impl Display, found: impl Display) -> InputError {
        self.error(format!("expected {wanted}, found {found}"))
    }

    pub(super) fn error(self, cause: String) -> InputError {
        InputError { place: self, cause }
    }
}

/// Input that cannot be used. It prints as `line L, column C: expected …, found …`.
#[derive(Debug, Error)]
#[non_exhaustive]
pub struct InputError {
    /// Where the culprit starts.
    pub place: Place,
    /// What is wrong there.
    pub cause: String,
}

/// Written out, so that a bundle needs none of thiserror's own code.
impl Display for InputError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Place { line, column } = self.place;
        write!(out, "line {line}, column {column}: {}", self.cause)
    }
}

/// Quotes the start of a piece of the input, so that invisible characters show. A word is empty
/// only at the end of the input.
pub(super) fn quoted(text: impl Display) -> String {
    let start = format!("{text:.48}");
    let more = if start == text.to_string() { "" } else { "…" };
    match &*start {
        "" => "the end of the input".into(),
        _ => format!("`{}{more}`", start.escape_debug()),
    }
}
