//! Numbers, words and coordinates.

use std::any::type_name;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::quoted;
use super::{Place, Reader, Result};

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

    /// Reads a word and parses it, for a type that is no [`Value`](super::Value).
    ///
    /// A line that starts with `//` is a comment if the type refuses its first word.
    ///
    /// ```
    /// # use grid_core::input::Reader;
    /// let mut reader = Reader::new("true maybe".as_bytes());
    /// assert!(reader.parsed::<bool>()?);
    /// assert_eq!(
    ///     reader.parsed::<bool>().unwrap_err().to_string(),
    ///     "line 1, column 6: expected a value of type bool, found `maybe`",
    /// );
    /// # Ok::<(), grid_core::input::InputError>(())
    /// ```
    pub fn parsed<T: FromStr>(&mut self) -> Result<T> {
        loop {
            let is_there = self.skip_filler(false)?.is_some();
            if let Some(value) = self.plain_word(|word| word.parse().ok()) {
                return Ok(value);
            }
            let starts_line = self.here.line != self.item.line;
            let word = self.any_word()?;
            if let Some(Ok(value)) = is_there.then(|| word.parse()) {
                return Ok(value);
            }
            if !(starts_line && word.starts_with("//")) {
                let wanted = format!("a value of type {}", type_name::<T>());
                return Err(self.item.expected(wanted, quoted(word)));
            }
            while let Some(next) = self.peek()?.filter(|&next| next != '\n') {
                self.consume(next);
            }
        }
    }

    /// Reads everything up to the next space or line end. That may start with `//`.
    pub(super) fn word(&mut self) -> Result<String> {
        if self.skip_filler(false)?.is_none() {
            return Err(self.here.expected("a word", "the end of the input"));
        }
        let plain = self.plain_word(|word| Some(word.into()));
        plain.map_or_else(|| self.any_word(), Ok)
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

    /// Where the latest number or word starts. [`Place::expected`] has an example.
    pub fn place(&self) -> Place {
        let line = self.item.line.max(1);
        Place { line, ..self.item }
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
