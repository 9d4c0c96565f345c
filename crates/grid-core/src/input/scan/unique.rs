//! Cells that a grid must hold exactly once.

use super::{Place, Result};

/// Keeps track of a symbol that must occur exactly once, such as the start.
///
/// ```
/// use grid_core::input::{scan::Unique, Place};
///
/// let mut start = Unique::new('S');
/// start.set([0, 2], Place { line: 2, column: 3 })?;
/// assert_eq!(
///     start.set([1, 0], Place { line: 3, column: 1 }).unwrap_err().to_string(),
///     "line 3, column 1: expected one `S`, found a second (the first is at line 2, column 3)",
/// );
/// assert_eq!(start.require(Place { line: 1, column: 1 })?, [0, 2]);
/// # Ok::<(), grid_core::input::InputError>(())
/// ```
#[derive(Debug)]
pub struct Unique<T> {
    symbol: char,
    found: Option<(T, Place)>,
}

impl<T> Unique<T> {
    /// Starts with `symbol` not yet seen.
    pub fn new(symbol: char) -> Self {
        let found = None;
        Self { symbol, found }
    }

    /// Records that the symbol stands at `place` and means `value`. A second call is an error.
    #[inline]
    pub fn set(&mut self, value: T, place: Place) -> Result<()> {
        if let Some((_, Place { line, column })) = self.found {
            let found = format!("a second (the first is at line {line}, column {column})");
            return Err(place.expected(format!("one `{}`", self.symbol), found));
        }
        self.found = Some((value, place));
        Ok(())
    }

    /// The recorded value, or an error at `header`, the place where the grid is announced.
    pub fn require(self, header: Place) -> Result<T> {
        let wanted = || format!("one `{}` in the grid below", self.symbol);
        let value = self.found.map(|(value, _)| value);
        value.ok_or_else(|| header.expected(wanted(), "none"))
    }
}
