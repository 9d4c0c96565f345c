//! What is wrong with an input, and where.
//!
//! The messages are written out here, so that a bundle needs none of thiserror's own code.

use std::fmt::{self, Display, Formatter};
use std::io;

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
        let (wanted, found) = (wanted.to_string(), found.to_string());
        self.error(Fault::Unexpected { wanted, found })
    }

    pub(super) fn error(self, fault: Fault) -> InputError {
        InputError { place: self, fault }
    }
}

/// Input that cannot be used. It prints as `line L, column C: expected …, found …`.
#[derive(Debug, Error)]
#[non_exhaustive]
pub struct InputError {
    /// Where the culprit starts.
    pub place: Place,
    /// What is wrong there.
    pub fault: Fault,
}

impl Display for InputError {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Place { line, column } = self.place;
        write!(out, "line {line}, column {column}: {}", self.fault)
    }
}

/// The kinds of [`InputError`].
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Fault {
    /// The text breaks the format.
    Unexpected {
        /// What the format asks for.
        wanted: String,
        /// What stands there instead.
        found: String,
    },
    /// This byte cannot be part of UTF-8 text.
    NotText(u8),
    /// The source could not be read.
    Unreadable(io::Error),
}

impl Display for Fault {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unexpected { wanted, found } => write!(out, "expected {wanted}, found {found}"),
            Self::NotText(byte) => write!(
                out,
                "expected UTF-8 text, found UTF-16 or binary data (byte {byte:#04x})"
            ),
            Self::Unreadable(error) => write!(out, "cannot read the input: {error}"),
        }
    }
}

/// Quotes the start of a piece of the input, so that invisible characters show. A word is empty
/// only at the end of the input.
pub(super) fn quoted(text: impl Display) -> String {
    match format!("{text:.48}") {
        start if start.is_empty() => "the end of the input".into(),
        start if start == text.to_string() => format!("`{}`", start.escape_debug()),
        start => format!("`{}…`", start.escape_debug()),
    }
}
