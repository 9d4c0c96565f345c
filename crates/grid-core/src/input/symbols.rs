//! Values that are written as one character.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use super::error::quoted;
use super::grids::leading;
use super::{Reader, Result, Value};

impl Reader<'_> {
    /// Reads the next character that is not a space, and converts it. It is how to implement
    /// [`Value`] for a type of your own that is written as one character.
    ///
    /// `convert` gives `None` to refuse a character, and `what` then says what was wanted. If it
    /// refuses `/`, comment lines before the character are skipped.
    ///
    /// ```
    /// use grid_core::input::{InputError, Reader, Value};
    ///
    /// struct Lamp(bool);
    ///
    /// impl Value for Lamp {
    ///     fn read(reader: &mut Reader) -> Result<Self, InputError> {
    ///         reader.symbol("`o` or `.`", |cell| "o.".contains(cell).then_some(Self(cell == 'o')))
    ///     }
    /// }
    ///
    /// let mut reader = Reader::new("o.\n\n.x\n".as_bytes());
    /// assert!(reader.block::<Lamp>()?[[0, 0]].0);
    /// assert_eq!(
    ///     reader.block::<Lamp>().err().unwrap().to_string(),
    ///     "line 3, column 2: expected `o` or `.`, found `x`",
    /// );
    /// # Ok::<(), InputError>(())
    /// ```
    #[inline]
    pub fn symbol<T>(&mut self, what: &str, convert: impl Fn(char) -> Option<T>) -> Result<T> {
        let Some(next) = self.skip_filler(convert('/').is_none())? else {
            return Err(self.here.expected(what, "the end of the input"));
        };
        self.item = self.here;
        self.consume(next);
        convert(next).ok_or_else(|| self.item.expected(what, quoted(next)))
    }

    /// Adds up to `most` cells that are one byte of `plain` each, or else one of any kind.
    #[inline]
    pub(super) fn symbols<T: Value>(
        &mut self,
        cells: &mut Vec<T>,
        most: usize,
        plain: RangeInclusive<u8>,
        convert: impl Fn(u8) -> T,
    ) -> Result<()> {
        let text = &self.unread()[..most.min(self.end - self.start)];
        let count = leading(text, |byte| plain.contains(byte));
        cells.extend(text[..count].iter().map(|&byte| convert(byte)));
        match count {
            0 => cells.push(self.value()?),
            _ => self.consume_ascii(count),
        }
        Ok(())
    }
}

/// A visible ASCII character. A grid of these takes a quarter of the memory of a `Grid<char>`.
///
/// It prints as that character, and can be compared with a byte.
///
/// ```
/// use grid_core::input::{Byte, Reader};
///
/// let maze = Reader::new("S.\n#E\n".as_bytes()).block::<Byte>()?;
/// assert_eq!(maze[[1, 0]], b'#');
/// assert!(matches!(maze[[1, 1]], Byte(b'A'..=b'Z')));
/// assert_eq!(maze.to_string(), "S.\n#E");
/// # Ok::<(), grid_core::input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Byte(pub u8);

impl Value for Byte {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self> {
        reader.symbol("an ASCII character", |next| {
            next.is_ascii().then_some(Self(next as u8))
        })
    }

    #[inline]
    fn read_cells(reader: &mut Reader, cells: &mut Vec<Self>, most: usize) -> Result<()> {
        reader.symbols(cells, most, b'!'..=b'~', Self)
    }
}

impl PartialEq<u8> for Byte {
    #[inline]
    fn eq(&self, byte: &u8) -> bool {
        self.0 == *byte
    }
}

impl Display for Byte {
    #[inline]
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        char::from(self.0).fmt(out)
    }
}

/// One decimal digit. The field is its value, from 0 to 9.
///
/// ```
/// use grid_core::input::{Digit, Reader};
///
/// let heights = Reader::new("241\n321\n".as_bytes()).block::<Digit>()?;
/// assert_eq!(heights[[0, 1]], Digit(4));
/// assert_eq!(heights[[1, 0]].0, 3);
/// # Ok::<(), grid_core::input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub u8);

impl Value for Digit {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self> {
        reader.symbol("a digit", |next| Some(Self(next.to_digit(10)? as u8)))
    }

    fn skips_comments() -> bool {
        true
    }

    #[inline]
    fn read_cells(reader: &mut Reader, cells: &mut Vec<Self>, most: usize) -> Result<()> {
        reader.symbols(cells, most, b'0'..=b'9', |byte| Self(byte - b'0'))
    }
}

impl Display for Digit {
    #[inline]
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
