//! Numbers, words and coordinates.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::quoted;
use super::{is_space, Place, Reader, Result};

/// Room for any `f64` written out in full.
pub(super) const LONGEST_NUMBER: usize = 2000;

impl Reader<'_> {
    /// Reads a number within `range`, of any integer or float type. `what` names it in errors.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("-40 1000".as_bytes());
    /// assert_eq!(reader.number("the height", -99..=99)?, -40);
    /// assert_eq!(
    ///     reader.number("the width", 1..=500).unwrap_err().to_string(),
    ///     "line 1, column 5: expected the width (1 to 500), found `1000`",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[inline]
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.skip_filler(true)?;
        let parse = |word: &str| word.parse().ok().filter(|number| range.contains(number));
        if let Some(number) = self.plain_word(parse) {
            return Ok(number);
        }
        let (least, most) = (range.start(), range.end());
        self.any_number(format_args!("{what} ({least} to {most})"), parse)
    }

    /// Reads `N` numbers that share a range, such as the sides of a grid.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let [rows, columns] = Reader::new("4 6".as_bytes()).numbers("a side", 1..=100)?;
    /// assert_eq!((rows, columns), (4, 6));
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
    pub fn numbers<T, const N: usize>(
        &mut self,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Result<[T; N]>
    where
        T: FromStr + PartialOrd + Display + Copy,
    {
        let mut numbers = [*range.start(); N];
        for number in &mut numbers {
            *number = self.number(what, range.clone())?;
        }
        Ok(numbers)
    }

    /// Reads everything up to the next space or line end. `what` names it in errors.
    ///
    /// A word may start with `//`, so this skips no comments.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("turn\n//usr/local".as_bytes());
    /// assert_eq!(reader.word("a command")?, "turn");
    /// assert_eq!(reader.word("a path")?, "//usr/local");
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
    pub fn word(&mut self, what: &str) -> Result<String> {
        self.reads_text = true;
        if self.skip_filler(false)?.is_none() {
            return Err(self.here.expected(what, "the end of the input"));
        }
        let plain = self.plain_word(|word| Some(word.into()));
        plain.map_or_else(|| self.any_word(usize::MAX), Ok)
    }

    /// Reads the coordinates of a cell in a grid of `shape`, and returns them counted from 0.
    ///
    /// The text counts from `first`, usually 0 or 1, and gives the axes in the order of `shape`.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("2 5\n3 1".as_bytes());
    /// assert_eq!(reader.point([2, 5], 1)?, [1, 4]);
    /// assert_eq!(
    ///     reader.point([2, 5], 1).unwrap_err().to_string(),
    ///     "line 2, column 1: expected a coordinate (1 to 2), found `3`",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn point<const N: usize>(&mut self, shape: [usize; N], first: usize) -> Result<[usize; N]> {
        let mut point = [0; N];
        for (coordinate, side) in point.iter_mut().zip(shape) {
            // The wide type leaves an empty axis with an empty range.
            let (first, side) = (first as i128, side as i128);
            *coordinate = (self.number("a coordinate", first..=first + side - 1)? - first) as usize;
        }
        Ok(point)
    }

    /// Reads a list of `count` cells, each as [`point`](Self::point) does.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("2\n0 0\n7 3\n".as_bytes());
    /// let count = reader.number("the number of rocks", 0..=64)?;
    /// assert_eq!(reader.points(count, [8, 8], 0)?, [[0, 0], [7, 3]]);
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    #[doc(hidden)]
    pub fn points<const N: usize>(
        &mut self,
        count: usize,
        shape: [usize; N],
        first: usize,
    ) -> Result<Vec<[usize; N]>> {
        (0..count).map(|_| self.point(shape, first)).collect()
    }

    /// Where the latest number or word starts. [`Place::expected`] has an example.
    pub fn place(&self) -> Place {
        self.item
    }

    /// Reads up to the next space, or a little beyond `longest` bytes. At the end of the input the
    /// word is empty.
    pub(super) fn any_word(&mut self, longest: usize) -> Result<String> {
        let mut word = String::new();
        self.busy_line = self.here.line;
        while let Some(next) = self.peek()?.filter(|&next| !is_space(next)) {
            if word.len() >= longest {
                return Ok(word + "…");
            }
            word.push(next);
            self.consume(next);
        }
        Ok(word)
    }

    /// Reads the number that starts here, in any spelling. What `parse` refuses is an error.
    #[cold]
    pub(super) fn any_number<T>(
        &mut self,
        wanted: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let word = self.any_word(LONGEST_NUMBER)?;
        parse(&word).ok_or_else(|| self.item.expected(wanted, quoted(word)))
    }

    /// Converts the word that starts here in place, if it is ASCII and all in the buffer. On meeting
    /// anything else, or if `convert` refuses, it consumes nothing. Checking the word for UTF-8
    /// again would slow `number` down by a tenth.
    #[inline]
    pub(super) fn plain_word<T>(&mut self, convert: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let text = self.unread();
        let length = text.iter().position(|byte| !byte.is_ascii_graphic())?;
        if !text[length].is_ascii_whitespace() {
            return None;
        }
        // SAFETY: these bytes are ASCII.
        let value = convert(unsafe { std::str::from_utf8_unchecked(&text[..length]) })?;
        self.consume_ascii(length);
        Some(value)
    }
}
