//! Rows of text to a [`Grid`] of typed cells.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::quoted;
use super::{Reader, Result};
use crate::Grid;

impl Reader<'_> {
    /// Reads a grid with one character a cell, a line for each run of the last axis.
    ///
    /// `convert` gives the cell for a character, or `None` to refuse it; `what` then says what
    /// was wanted. Letters arrive in the case they were written in. A blank is never a cell. If
    /// `/` is one, a line that starts with `//` is a row and not a comment.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let is_wall = |cell| ".#".contains(cell).then_some(cell == '#');
    /// let mut reader = Reader::new("..#\n# . .\n.x.".as_bytes());
    /// let walls = reader.char_grid([2, 3], "`.` or `#`", is_wall)?;
    /// assert_eq!(walls.cells(), [false, false, true, true, false, false]);
    /// assert_eq!(
    ///     reader.char_grid([1, 3], "`.` or `#`", is_wall).unwrap_err().to_string(),
    ///     "line 3, column 2: expected `.` or `#`, found `x`",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn char_grid<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        what: &str,
        convert: impl Fn(char) -> Option<T>,
    ) -> Result<Grid<T, N>> {
        let find_row = match convert('/') {
            Some(_) => Self::skip_spaces,
            None => Self::skip_filler,
        };
        self.grid(shape, find_row, |reader, next| {
            let cell = convert(next).ok_or_else(|| reader.here.expected(what, quoted(next)))?;
            reader.consume(next);
            Ok(cell)
        })
    }

    /// Reads a grid with one digit a cell, each within `range`.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let grid = Reader::new("011\n100\n".as_bytes()).digit_grid([2, 3], 0..=1)?;
    /// assert_eq!(grid.cells(), [0, 1, 1, 1, 0, 0]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn digit_grid<const N: usize>(
        &mut self,
        shape: [usize; N],
        range: RangeInclusive<u8>,
    ) -> Result<Grid<u8, N>> {
        let what = format!("a digit ({} to {})", range.start(), range.end());
        self.char_grid(shape, &what, |cell| {
            Some(cell.to_digit(10)? as u8).filter(|digit| range.contains(digit))
        })
    }

    /// Reads a grid of numbers that blanks separate, each as [`number`](Self::number) does.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("0 -1\n1 0\n\n0 0\n-1 1\n".as_bytes());
    /// let boxes = reader.number_grid([2, 2, 2], "a tomato", -1..=1)?;
    /// assert_eq!(boxes[[1, 1, 0]], -1);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn number_grid<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<Grid<T, N>>
    where
        T: FromStr + PartialOrd + Display + Copy,
    {
        self.grid(shape, Self::skip_filler, |reader, _| {
            reader.busy_line = reader.here.line;
            reader.number(what, range.clone())
        })
    }

    /// `find_row` moves to the first cell of a row; `read_cell` consumes the cell that starts
    /// with the given character.
    fn grid<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        find_row: fn(&mut Self) -> Result<Option<char>>,
        mut read_cell: impl FnMut(&mut Self, char) -> Result<T>,
    ) -> Result<Grid<T, N>> {
        let (&columns, outer) = shape.split_last().unwrap_or((&1, &[]));
        // A row without cells has no line of its own.
        let rows = outer
            .iter()
            .fold(columns.min(1), |rows, &side| rows.saturating_mul(side));
        let mut cells = Vec::new();
        self.start_grid()?;
        for row in 0..rows {
            let next = find_row(self)?;
            self.start_row(next, row, rows)?;
            for column in 0..columns {
                let next = self.next_cell(column, columns)?;
                cells.push(read_cell(self, next)?);
            }
            self.end_row(columns)?;
        }
        Grid::from_vec(shape, cells).map_err(|error| self.here.expected("a smaller grid", error))
    }
}
