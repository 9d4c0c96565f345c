//! Grids whose size is not given.

use super::{Reader, Result, Value};
use crate::Grid;

impl Reader<'_> {
    /// Reads a grid like [`grid`](Self::grid), up to a blank line or the end of the input.
    ///
    /// Blank lines before it are skipped. Every row must have as many cells as the first.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("S..\n.#E\n\n1 20\n".as_bytes());
    /// assert_eq!(reader.block::<char>()?.shape(), [2, 3]);
    /// assert_eq!(reader.block::<u32>()?.cells(), [1, 20]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn block<T: Value>(&mut self) -> Result<Grid<T, 2>> {
        self.start_grid()?;
        if self.skip_filler(T::skips_comments())?.is_none() {
            return Err(self.here.expected("a grid", "the end of the input"));
        }
        let mut cells = Vec::new();
        while self.skip_blanks()?.is_some() {
            T::read_cells(self, &mut cells, usize::MAX)?;
        }
        let (mut rows, columns) = (1, cells.len());
        while self.peek()?.is_some() {
            self.consume_line_end()?;
            match self.skip_blanks()? {
                None => break,
                Some('/') if T::skips_comments() && self.skip_comment()? => continue,
                Some(_) => rows += 1,
            }
            // No cell may skip this line as a comment, and with it the end of the block.
            self.item = self.here;
            self.row(&mut cells, columns, &mut T::read_cells)?;
        }
        // The blank line belongs to the grid.
        self.item = self.here;
        Ok(Grid::if_filled([rows, columns], cells).expect("every row is full"))
    }
}
