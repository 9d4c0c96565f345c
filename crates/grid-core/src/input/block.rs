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
        if self.skip_filler(T::is_number())?.is_none() {
            return Err(self.here.expected("a grid", "the end of the input"));
        }
        let mut cells = Vec::new();
        while !matches!(self.skip_blanks()?, None | Some('\n')) {
            T::read_some(self, &mut cells, usize::MAX)?;
        }
        let (mut rows, columns) = (1, cells.len());
        while self.peek()?.is_some() {
            self.consume_line_end()?;
            let next = self.skip_blanks()?;
            if matches!(next, None | Some('\n')) {
                break;
            } else if T::is_number() && next == Some('/') && self.byte(1)? == Some(b'/') {
                self.skip_comment()?;
            } else {
                self.read_row(&mut cells, columns, |reader, _, cells, most| {
                    T::read_some(reader, cells, most)
                })?;
                rows += 1;
            }
        }
        // The blank line belongs to the grid.
        self.busy_line = self.here.line;
        self.shaped([rows, columns], cells)
    }
}
