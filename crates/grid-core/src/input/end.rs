//! The end of the input.

use super::error::quoted;
use super::{is_space, Reader, Result};

impl Reader<'_> {
    /// Whether nothing is left to read. It consumes nothing.
    ///
    /// It cannot know what you will read next, so a line that starts with `//` counts as data.
    /// Blanks and empty lines do not, except that after a [`line`](Self::line), a line of blanks
    /// is one more.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("3\n4\n\n".as_bytes());
    /// let mut sides = Vec::new();
    /// while !reader.at_end()? {
    ///     sides.push(reader.number("the side", 1..=9)?);
    /// }
    /// assert_eq!(sides, [3, 4]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        let blanks_count = self.item.line == self.whole_line;
        let mut ahead = 0;
        while let Some(byte) = self.byte(ahead)? {
            ahead += match byte {
                b'\n' | b'\r' => 1,
                b'!'..=b'~' => return Ok(false),
                _ if blanks_count => return Ok(false),
                b' ' => 1,
                // What is not text is left for the next read to report, at its own place.
                _ => match self.decode(ahead) {
                    Ok(Some(blank)) if is_space(blank) => blank.len_utf8(),
                    _ => return Ok(false),
                },
            };
        }
        Ok(true)
    }

    /// Skips blanks and comment lines, for a format in which no data starts with `//`. Then
    /// [`at_end`](Self::at_end) and [`finish`](Self::finish) accept a closing comment.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("// no more cases\n".as_bytes());
    /// assert!(!reader.at_end()?);
    /// assert!(reader.skip_comments()?.at_end()?);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn skip_comments(&mut self) -> Result<&mut Self> {
        self.skip_filler(true)?;
        Ok(self)
    }

    /// Checks that only blanks are left, so that a surplus row cannot go unnoticed.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// assert_eq!(
    ///     Reader::new("\n..#".as_bytes()).finish().unwrap_err().to_string(),
    ///     "line 2, column 1: expected the end of the input, found `..#`",
    /// );
    /// ```
    pub fn finish(&mut self) -> Result<()> {
        if self.skip_filler(false)?.is_none() {
            return Ok(());
        }
        let surplus = quoted(self.any_word()?);
        Err(self.item.expected("the end of the input", surplus))
    }
}
