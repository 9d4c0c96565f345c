//! Rows of text to a [`Grid`] of typed cells. A row is one whole line.

use std::fmt::Display;

use super::error::quoted;
use super::{is_space, InputError, Reader, Result, Value};
use crate::memory::room_for;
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
        self.rows(shape, T::skips_comments(), T::read_cells)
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
        self.rows(shape, convert('/').is_none(), |reader, cells, most| {
            let next = reader.value()?;
            cells.push(convert(next).ok_or_else(|| reader.item.expected(what, quoted(next)))?);
            let text = &reader.unread()[..(most - 1).min(reader.end - reader.start)];
            let text = &text[..leading(text, u8::is_ascii_graphic)];
            run.extend(text.iter().map(|&byte| convert(byte.into())));
            let known = leading(&run, Option::is_some);
            cells.extend(run.drain(..).take(known).map(Option::unwrap));
            reader.consume_ascii(known);
            Ok(())
        })
    }

    /// Lines that start with `//` are skipped if the grid `has_comments`. A row without cells has
    /// no line of its own.
    fn rows<T, const N: usize>(
        &mut self,
        shape: [usize; N],
        has_comments: bool,
        mut read_cells: impl FnMut(&mut Self, &mut Vec<T>, usize) -> Result<()>,
    ) -> Result<Grid<T, N>> {
        let (&columns, outer) = shape.split_last().unwrap_or((&1, &[]));
        let sides = outer.iter().copied();
        let rows = sides.fold(columns.min(1), usize::saturating_mul);
        let mut cells = room_for(rows.saturating_mul(columns));
        self.start_grid()?;
        for row in 0..rows {
            self.skip_plain_spaces();
            let next = self.skip_filler(has_comments)?;
            next.ok_or_else(|| self.no_row(row, rows))?;
            self.row(&mut cells, columns, &mut read_cells)?;
        }
        let too_large = || self.here.expected("a smaller grid", format!("{shape:?}"));
        Grid::if_filled(shape, cells).ok_or_else(too_large)
    }

    /// Adds the `columns` cells of the row that starts here, and checks that its line ends there.
    /// `read_cells` is as in [`Value`].
    #[inline(always)]
    pub(super) fn row<T>(
        &mut self,
        cells: &mut Vec<T>,
        columns: usize,
        read_cells: &mut impl FnMut(&mut Self, &mut Vec<T>, usize) -> Result<()>,
    ) -> Result<()> {
        let first = cells.len();
        loop {
            read_cells(self, cells, columns - (cells.len() - first))?;
            match cells.len() - first {
                column if column < columns => self.next_cell(column, columns)?,
                _ => return self.end_line(format_args!("after cell {columns}")),
            };
        }
    }

    /// Peeks at the next cell of the row, when `column` of its `columns` cells have been read.
    #[inline]
    pub(super) fn next_cell(&mut self, column: usize, columns: usize) -> Result<char> {
        let wanted = || format!("{columns} cells in this row");
        let next = self.skip_blanks()?;
        next.ok_or_else(|| self.here.expected(wanted(), column))
    }

    /// Checks that no cell shares a line with the header.
    pub(super) fn start_grid(&mut self) -> Result<()> {
        if self.here.line == self.item.line {
            self.end_line("before the rows")?;
        }
        Ok(())
    }

    /// Checks that the current line holds nothing more. `which` says where it should have ended.
    #[inline(always)]
    pub(super) fn end_line(&mut self, which: impl Display) -> Result<()> {
        let wanted = || format!("the end of the line {which}");
        match self.skip_blanks()? {
            Some(next) => Err(self.here.expected(wanted(), quoted(next))),
            None => Ok(()),
        }
    }

    /// Skips blanks within the line, and peeks at the next character of that line.
    #[inline(always)]
    pub(super) fn skip_blanks(&mut self) -> Result<Option<char>> {
        loop {
            match self.peek()?.filter(|&next| next != '\n') {
                Some(blank) if is_space(blank) => self.consume(blank),
                next => return Ok(next),
            }
        }
    }

    /// The error for an input that ends when `row` of `rows` rows have been read.
    pub(super) fn no_row(&self, row: usize, rows: usize) -> InputError {
        let wanted = format!("row {} of {rows}", row + 1);
        self.here.expected(wanted, "the end of the input")
    }
}

/// How many `items` at the start are `good`. Within a block there is no early exit, so that the
/// compiler can check a whole block at once.
pub(super) fn leading<T>(items: &[T], good: impl Fn(&T) -> bool) -> usize {
    let all_good = |block: &&[T]| block.iter().fold(true, |all, item| all & good(item));
    let sure = 32 * items.chunks_exact(32).take_while(all_good).count();
    sure + items[sure..].iter().take_while(|item| good(item)).count()
}
