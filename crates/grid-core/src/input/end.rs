//! The end of the input.

use super::error::quoted;
use super::words::LONGEST_NUMBER;
use super::{Reader, Result};

impl Reader<'_> {
    /// Whether only blanks and comments are left. It consumes nothing.
    ///
    /// Lines that start with `//` are comments here if only numbers and grids of known size have
    /// been read. After a word, a character or a line they are data. Before anything is read,
    /// `// note` is a comment and `//usr` is data.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("3\n4\n// no more cases\n".as_bytes());
    /// let mut sides = Vec::new();
    /// while !reader.at_end()? {
    ///     sides.push(reader.number("the side", 1..=9)?);
    /// }
    /// assert_eq!(sides, [3, 4]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        let here = self.here;
        self.bookmark = Some(self.start);
        let next = self.skip_to_data();
        (self.start, self.here) = (self.bookmark.take().unwrap_or(self.start), here);
        Ok(next?.is_none())
    }

    #[inline]
    fn skip_to_data(&mut self) -> Result<Option<char>> {
        let is_first = self.busy_line == 0 && self.skip_filler(false)? == Some('/');
        let opens_with_path = is_first && self.byte(2)?.is_some_and(|byte| byte > b' ');
        self.skip_filler(!self.reads_text && !opens_with_path)
    }

    /// Checks that only blanks and comments are left, so that a surplus row cannot go unnoticed.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// assert_eq!(
    ///     Reader::new("\n..#".as_bytes()).finish().unwrap_err().to_string(),
    ///     "line 2, column 1: expected the end of the input, found `..#`",
    /// );
    /// ```
    pub fn finish(&mut self) -> Result<()> {
        if self.skip_filler(true)?.is_none() {
            return Ok(());
        }
        let surplus = quoted(self.any_word(LONGEST_NUMBER)?);
        Err(self.item.expected("the end of the input", surplus))
    }
}
