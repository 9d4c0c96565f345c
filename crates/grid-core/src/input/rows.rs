//! A row of a grid is one whole line, with the right number of cells.

use std::fmt::Display;

use super::error::quoted;
use super::{is_space, Reader, Result};

impl Reader<'_> {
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

    /// The visible ASCII characters that come next in the buffer, up to `most`.
    pub(super) fn visible(&self, most: usize) -> &[u8] {
        let text = &self.unread()[..most.min(self.end - self.start)];
        &text[..leading(text, u8::is_ascii_graphic)]
    }

    /// Checks that the current line holds nothing more. `which` says where it should have ended.
    fn end_line(&mut self, which: impl Display) -> Result<()> {
        let Some(next) = self.skip_blanks()? else {
            return Ok(());
        };
        let wanted = format!("the end of the line {which}");
        Err(self.here.expected(wanted, quoted(next)))
    }

    /// Checks that no cell shares a line with the header.
    pub(super) fn start_grid(&mut self) -> Result<()> {
        if self.here.line != self.busy_line {
            return Ok(());
        }
        self.end_line("before the rows")
    }

    /// Checks that there is another row, when `row` of `rows` rows have been read.
    pub(super) fn start_row(&mut self, row: usize, rows: usize) -> Result<()> {
        if self.byte(0)?.is_some() {
            return Ok(());
        }
        let wanted = format!("row {} of {rows}", row + 1);
        Err(self.here.expected(wanted, "the end of the input"))
    }

    pub(super) fn end_row(&mut self, columns: usize) -> Result<()> {
        self.busy_line = self.here.line;
        self.end_line(format_args!("after cell {columns}"))
    }

    /// Peeks at the next cell of the row, when `column` of its `columns` cells have been read.
    #[inline(always)]
    pub(super) fn next_cell(&mut self, column: usize, columns: usize) -> Result<char> {
        let wanted = || format!("{columns} cells in this row");
        let next = self.skip_blanks()?;
        next.ok_or_else(|| self.here.expected(wanted(), column))
    }
}

/// How many `items` at the start are `good`. Within a block there is no early exit, so that the
/// compiler can check a whole block at once.
pub(super) fn leading<T>(items: &[T], good: impl Fn(&T) -> bool) -> usize {
    let all_good = |block: &&[T]| block.iter().fold(true, |all, item| all & good(item));
    let sure = 32 * items.chunks_exact(32).take_while(all_good).count();
    sure + items[sure..].iter().take_while(|item| good(item)).count()
}
