//! Rows of text to a [`Grid`] of typed cells.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::quoted;
use super::rows::leading;
use super::{Legend, Place, Reader, Result, Value};
use crate::Grid;

impl Reader<'_> {
    /// Reads a grid of [values](Value), a line for each run of the last axis.
    ///
    /// Cells of type `char`, [`Byte`](super::Byte) or [`Digit`](super::Digit) may touch. Numbers
    /// need blanks between them. A blank is never a cell.
    ///
    /// ```
    /// # use grid_core::{input::Reader, Grid};
    /// let mut reader = Reader::new("2 2\nS#\n.E\n10 -1\n5 70\n".as_bytes());
    /// let shape = reader.value()?;
    /// let maze: Grid<char, 2> = reader.grid(shape)?;
    /// let heights: Grid<i32, 2> = reader.grid(shape)?;
    /// assert_eq!((maze[[1, 1]], heights[[1, 1]]), ('E', 70));
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn grid<T: Value, const N: usize>(&mut self, shape: [usize; N]) -> Result<Grid<T, N>> {
        self.rows(shape, T::is_number(), |reader, _, cells, most| {
            T::read_some(reader, cells, most)
        })
    }

    /// Reads a grid with one character a cell, a line for each run of the last axis.
    ///
    /// `convert` gives the cell for a character, or `None` to refuse it; `what` then says what
    /// was wanted. Letters arrive in the case they were written in. A blank is never a cell. If
    /// `/` is one, a line that starts with `//` is a row and not a comment.
    ///
    /// Characters are converted a run at a time and checked afterwards, which spares a branch on
    /// what each cell is. So `convert` may see some beyond the first that it refuses.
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
        let mut run = Vec::new();
        self.rows(
            shape,
            convert('/').is_none(),
            |reader, next, cells, most| {
                cells.push(convert(next).ok_or_else(|| reader.here.expected(what, quoted(next)))?);
                reader.consume(next);
                let text = reader.visible(most - 1);
                run.extend(text.iter().map(|&byte| convert(byte.into())));
                let known = leading(&run, Option::is_some);
                cells.extend(run.drain(..).take(known).map(Option::unwrap));
                reader.consume_ascii(known);
                Ok(())
            },
        )
    }

    /// Reads a grid with one digit a cell, each within `range`.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let grid = Reader::new("011\n100\n".as_bytes()).digit_grid([2, 3], 0..=1)?;
    /// assert_eq!(grid.cells(), [0, 1, 1, 1, 0, 0]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn number_grid<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<Grid<T, N>>
    where
        T: FromStr + PartialOrd + Display + Copy,
    {
        self.rows(shape, true, |reader, _, cells, _| {
            cells.push(reader.number(what, range.clone())?);
            Ok(())
        })
    }

    /// Reads a grid of the symbols in `legend`, each in upper case and with its place in the text,
    /// so that a rule about single cells can point at the one that breaks it.
    ///
    /// ```
    /// # use grid_core::input::{Legend, Reader};
    /// let legend = Legend::new(b'.', "S").with_wall(b'#');
    /// let cells = Reader::new("s .\n. #\n".as_bytes()).symbol_grid([2, 2], legend)?;
    /// let (symbol, place) = cells[[1, 1]];
    /// assert_eq!(
    ///     place.expected("an open goal", symbol).to_string(),
    ///     "line 2, column 3: expected an open goal, found #",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
    pub fn symbol_grid(
        &mut self,
        [rows, columns]: [usize; 2],
        legend: Legend,
    ) -> Result<Grid<(char, Place), 2>> {
        self.rows([rows, columns], true, |reader, next, cells, _| {
            let symbol = next.to_ascii_uppercase();
            if !legend.has(symbol) {
                return Err(legend.reject(next, reader.here, cells.len() / columns, rows));
            }
            cells.push((symbol, reader.here));
            reader.consume(next);
            Ok(())
        })
    }

    /// `read_some` gets the next character, and adds at least one cell and at most the given
    /// number. Lines that start with `//` are skipped if the grid `has_comments`. A row without
    /// cells has no line of its own.
    fn rows<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        has_comments: bool,
        mut read_some: impl FnMut(&mut Self, char, &mut Vec<T>, usize) -> Result<()>,
    ) -> Result<Grid<T, N>> {
        let (&columns, outer) = shape.split_last().unwrap_or((&1, &[]));
        let sides = outer.iter().copied();
        let rows = sides.fold(columns.min(1), usize::saturating_mul);
        let mut cells = Vec::new();
        self.start_grid()?;
        for row in 0..rows {
            self.skip_filler(has_comments)?;
            self.start_row(row, rows)?;
            let mut column = 0;
            while column < columns {
                let next = self.next_cell(column, columns)?;
                read_some(self, next, &mut cells, columns - column)?;
                column = cells.len() - row * columns;
            }
            self.end_row(columns)?;
        }
        let too_large = || self.here.expected("a smaller grid", format!("{shape:?}"));
        Grid::if_filled(shape, cells).ok_or_else(too_large)
    }
}
