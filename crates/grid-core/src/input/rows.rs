//! A row of a grid is one whole line, with the right number of cells.

use super::error::quoted;
use super::{Reader, Result};

impl Reader<'_> {
    /// Checks that the current line holds nothing more. `after` names what it did hold.
    #[inline]
    fn end_line(&mut self, after: impl FnOnce() -> String) -> Result<()> {
        match self.skip_blanks()? {
            None | Some('\n') => Ok(()),
            Some(next) => {
                let wanted = format!("the end of the line {}", after());
                Err(self.here.expected(wanted, quoted(next)))
            }
        }
    }

    /// Checks that no cell shares a line with the header.
    #[inline]
    pub(super) fn start_grid(&mut self) -> Result<()> {
        if self.here.line != self.busy_line {
            return Ok(());
        }
        self.end_line(|| "before the rows".into())
    }

    pub(super) fn end_row(&mut self, columns: usize) -> Result<()> {
        self.busy_line = self.here.line;
        self.end_line(|| format!("after cell {columns}"))
    }

    /// Peeks at the next cell of the row, when `column` of its `columns` cells have been read.
    #[inline(always)]
    pub(super) fn next_cell(&mut self, column: usize, columns: usize) -> Result<char> {
        match self.skip_blanks()? {
            None | Some('\n') => {
                let wanted = format!("{columns} cells in this row");
                Err(self.here.expected(wanted, column))
            }
            Some(next) => Ok(next),
        }
    }

    /// Checks that another row was `found`, when `row` of `rows` rows have been read.
    pub(super) fn start_row(&self, found: bool, row: usize, rows: usize) -> Result<()> {
        if found {
            return Ok(());
        }
        let wanted = format!("row {} of {rows}", row + 1);
        Err(self.here.expected(wanted, "the end of the input"))
    }
}
