//! Text in which blanks count: whole lines, and grids made of them.

use std::str;

use super::error::quoted;
use super::grids::leading;
use super::{is_space, Place, Reader, Result, BYTE_ORDER_MARK};
use crate::Grid;

/// Short rows are filled with blanks, so a little text could otherwise ask for any amount of room.
const MAX_VERBATIM_CELLS: usize = 1 << 27;
/// Bounds what is looked at twice when a line is not all UTF-8.
const LONGEST_RUN: usize = 4096;

impl Reader<'_> {
    /// Reads a line as it stands, without its line end. It may be empty or start with `//`.
    ///
    /// If the current line is partly read and more than blanks remain, it gives that rest instead.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("2\n  to be\n\nsay or not\n".as_bytes());
    /// assert_eq!(reader.value::<u32>()?, 2);
    /// assert_eq!([reader.line()?, reader.line()?], ["  to be", ""]);
    /// assert_eq!([reader.value()?, reader.line()?], ["say", "or not"]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        let line = self.next_line()?;
        line.ok_or_else(|| self.here.expected("a line", "the end of the input"))
    }

    /// Reads a grid in which every character is a cell, blanks too, and every line is a row.
    ///
    /// Editors drop blanks at the end of a line, so short rows are filled with them, and blanks
    /// beyond the last column are ignored. The grid may have at most 2^27 cells.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let maze = Reader::new(" # \n\n#\n".as_bytes()).verbatim_grid([3, 3])?;
    /// assert_eq!(maze.to_string(), " # \n   \n#  ");
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn verbatim_grid(&mut self, [rows, columns]: [usize; 2]) -> Result<Grid<char, 2>> {
        self.start_grid()?;
        let mut lines = Vec::new();
        for row in 0..rows {
            self.start_line()?;
            self.peek()?.ok_or_else(|| self.no_row(row, rows))?;
            let line = self.rest_of_line()?;
            let mut beyond = (1..).zip(line.chars()).skip(columns);
            if let Some((column, surplus)) = beyond.find(|&(_, cell)| !is_space(cell)) {
                let wanted = format!("the end of the line after cell {columns}");
                return Err(Place {
                    column,
                    ..self.here
                }
                .expected(wanted, quoted(surplus)));
            }
            lines.push(line);
        }
        self.filled_with_blanks(&lines, columns)
    }

    /// Like [`verbatim_grid`](Self::verbatim_grid), up to an empty line or the end of the input.
    ///
    /// Empty lines before it are skipped. The longest line gives the width, and a line of blanks
    /// is a row.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("  |\n--+-\n\nnext".as_bytes());
    /// assert_eq!(reader.verbatim_block()?.to_string(), "  | \n--+-");
    /// assert_eq!(reader.line()?, "next");
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn verbatim_block(&mut self) -> Result<Grid<char, 2>> {
        self.start_grid()?;
        let mut lines = Vec::new();
        while let Some(line) = self.next_line()? {
            if !line.is_empty() {
                lines.push(line);
            } else if !lines.is_empty() {
                break;
            }
        }
        match lines.iter().map(|line| line.chars().count()).max() {
            Some(columns) => self.filled_with_blanks(&lines, columns),
            None => Err(self.here.expected("a grid", "the end of the input")),
        }
    }

    fn filled_with_blanks(&self, lines: &[String], columns: usize) -> Result<Grid<char, 2>> {
        let rows = lines.len();
        if rows.saturating_mul(columns) > MAX_VERBATIM_CELLS {
            let wanted = format!("at most {MAX_VERBATIM_CELLS} cells");
            return Err(self.here.expected(wanted, format!("{rows} x {columns}")));
        }
        let mut cells = Vec::with_capacity(rows * columns);
        for (row, line) in lines.iter().enumerate() {
            cells.extend(line.chars());
            cells.resize((row + 1) * columns, ' ');
        }
        Ok(Grid::if_filled([rows, columns], cells).expect("every row is full"))
    }

    /// The next line, or `None` at the end of the input.
    fn next_line(&mut self) -> Result<Option<String>> {
        self.start_line()?;
        self.peek()?.map(|_| self.rest_of_line()).transpose()
    }

    /// Leaves a line that has been read but for its blanks.
    fn start_line(&mut self) -> Result<()> {
        let is_done = self.here.line == self.item.line && self.skip_blanks()?.is_none();
        if is_done && self.peek()?.is_some() {
            self.consume_line_end()?;
        }
        if self.peek()? == Some(BYTE_ORDER_MARK) {
            self.consume(BYTE_ORDER_MARK);
        }
        Ok(())
    }

    fn rest_of_line(&mut self) -> Result<String> {
        (self.item, self.whole_line) = (self.here, self.here.line);
        let mut line = String::new();
        loop {
            let (run, characters) = self.plain_text();
            line.push_str(run);
            self.start += run.len();
            self.here.column += characters as u64;
            let Some(next) = self.peek()?.filter(|&next| next != '\n') else {
                return Ok(line);
            };
            line.push(next);
            self.consume(next);
        }
    }

    /// Some of the characters that come next in the buffer and that `peek` would give unchanged,
    /// and their number.
    #[inline]
    fn plain_text(&self) -> (&str, usize) {
        let text = &self.unread()[..LONGEST_RUN.min(self.end - self.start)];
        let ascii = leading(text, |byte| (b' '..=b'~').contains(byte));
        if let (Some(0..=0x7f) | None, Ok(run)) = (text.get(ascii), str::from_utf8(&text[..ascii]))
        {
            return (run, ascii);
        }
        // Control characters start with 0xc2, and the byte order mark with 0xef.
        let is_plain = |byte: &u8| !matches!(byte, 0..=0x1f | 0x7f | 0xc2 | 0xef);
        let text = &text[..leading(text, is_plain)];
        let valid =
            str::from_utf8(text).or_else(|error| str::from_utf8(&text[..error.valid_up_to()]));
        let run = valid.unwrap_or_default();
        (run, run.chars().count())
    }
}
