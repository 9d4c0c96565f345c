//! One streaming reader for contest input.
//!
//! Its errors give the line and the column.
//!
//! ```
//! use grid_core::input::{OneBased, Reader};
//! use grid_core::Grid;
//!
//! let mut reader = Reader::new("2 3\n..#\n#..\n2 1\n".as_bytes());
//! let shape = reader.value()?;
//! let maze: Grid<char, 2> = reader.grid(shape)?;
//! let (OneBased(row), OneBased(column)) = reader.value()?;
//! assert_eq!(maze[[row, column]], '#');
//! # Ok::<(), grid_core::input::InputError>(())
//! ```
//!
//! Five calls read nearly everything. The type that you ask for says how a value is written.
//!
//! | to read | call |
//! | --- | --- |
//! | a number, a word, a character, or a tuple of them: any [`Value`] | [`value`] |
//! | a known number of values | [`values`] |
//! | a whole line | [`line`] |
//! | a grid of known size | [`grid`] |
//! | a grid up to a blank line | [`block`] |
//!
//! A grid's cells may be `char`, [`Byte`], [`Digit`], numbers with blanks between them, or a type
//! of your own: see [`symbol`]. For cases until the input ends, there is [`at_end`].
//!
//! Text is UTF-8, as people paste and save it. The reader skips a byte order mark, blank lines and
//! any kind of space around numbers and cells, and takes LF, CRLF or CR as a line end. A row of a
//! grid is always one whole line. A line that starts with `//` is a comment where it cannot be
//! data: before a number, or before a row in which `/` is no cell.
//!
//! The reader never waits for more than it was asked for, so it can hold a dialogue. It keeps
//! 128 KiB of text, or as much as [`at_end`] has to look past. Lists and grids fill their memory as
//! their items arrive, so a header that promises too much costs none.
//!
//! [`value`]: Reader::value
//! [`values`]: Reader::values
//! [`line`]: Reader::line
//! [`grid`]: Reader::grid
//! [`block`]: Reader::block
//! [`symbol`]: Reader::symbol
//! [`at_end`]: Reader::at_end

mod block;
mod end;
mod error;
mod grids;
mod integers;
mod lines;
pub mod scan;
mod symbols;
mod values;
mod words;

use std::fmt::Display;
use std::io::{self, Read};

pub use error::{InputError, Place};
pub use symbols::{Byte, Digit};
pub use values::{OneBased, Value};

type Result<T> = std::result::Result<T, InputError>;

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
/// A fresh block of this size is usually untouched, so a tiny input pays for one page of it.
const BUFFER: usize = 128 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Reads numbers, words and grids from a stream. The [module](self) gives an overview.
pub struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    /// Called before each read from the source.
    pub(crate) before_waiting: fn(),
    /// `buffer[start..end]` has been fetched but not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The place of the next character.
    here: Place,
    /// Where the latest item starts, or line 0 before the first. No comment starts on its line.
    pub(crate) item: Place,
    /// The latest line that was read as it stands.
    whole_line: u64,
}

impl<'a> Reader<'a> {
    /// Reads from `source`: standard input, a file or `text.as_bytes()`. It needs no `BufReader`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            before_waiting: || (),
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            here: Place { line: 1, column: 1 },
            item: Place { line: 0, column: 1 },
            whole_line: u64::MAX,
        }
    }

    /// The bytes that have been fetched but not yet consumed.
    #[inline]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The byte `ahead` places after the next one, or `None` past the end of the input.
    ///
    /// A source that has ended is dropped, since a terminal would wait for more.
    fn byte(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.end {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            self.buffer.resize(BUFFER.max(2 * self.end), 0);
            (self.before_waiting)();
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => {
                    self.source = Box::new(io::empty());
                    return Ok(None);
                }
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => Err(self.here.error(format!("cannot read the input: {error}")))?,
            }
        }
        Ok(Some(self.unread()[ahead]))
    }

    /// The next character, with every line end as `\n`.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<char>> {
        match self.unread().first() {
            Some(&byte @ b' '..=b'~') => Ok(Some(byte.into())),
            Some(b'\n' | b'\r') => Ok(Some('\n')),
            _ => self.decode(0),
        }
    }

    /// The character that starts `ahead` bytes on, with every line end as `\n`.
    #[cold]
    fn decode(&mut self, ahead: usize) -> Result<Option<char>> {
        let Some(first) = self.byte(ahead)? else {
            return Ok(None);
        };
        let last = ahead + first.leading_ones().saturating_sub(1) as usize;
        self.byte(last)?;
        let text = self.unread().get(ahead..=last).map(std::str::from_utf8);
        match text.and_then(|text| text.ok()?.chars().next()) {
            Some('\r') => Ok(Some('\n')),
            Some(next) if is_space(next) || !next.is_control() => Ok(Some(next)),
            _ => {
                let found = format!("UTF-16, a code page or binary data (byte {first:#04x})");
                Err(self.here.expected("UTF-8 text", found))
            }
        }
    }

    /// Consumes the character that [`peek`](Self::peek) gave, unless that is a line end.
    #[inline]
    fn consume(&mut self, peeked: char) {
        self.start += peeked.len_utf8();
        self.here.column += u64::from(peeked != BYTE_ORDER_MARK);
    }

    /// Consumes an item of `count` bytes that are known to be ASCII characters within the line.
    #[inline]
    fn consume_ascii(&mut self, count: usize) {
        self.item = self.here;
        self.start += count;
        self.here.column += count as u64;
    }

    /// Consumes the line end that [`peek`](Self::peek) gave. After a CR this waits for a byte, so
    /// a line end is left alone until something beyond it is asked for.
    #[inline]
    fn consume_line_end(&mut self) -> Result<()> {
        let crlf = self.unread()[0] == b'\r' && self.byte(1)? == Some(b'\n');
        self.pass_line_end(1 + usize::from(crlf));
        Ok(())
    }

    #[inline]
    fn pass_line_end(&mut self, bytes: usize) {
        self.start += bytes;
        self.here.line += 1;
        self.here.column = 1;
    }

    /// Quickly skips the blanks and line ends of tidy text, as far as they have been fetched.
    #[inline(always)]
    fn skip_plain_spaces(&mut self) {
        loop {
            match self.unread() {
                [b' ' | b'\t', ..] => self.consume(' '),
                [b'\n', ..] => self.pass_line_end(1),
                [b'\r', b'\n', ..] => self.pass_line_end(2),
                _ => return,
            }
        }
    }

    /// Skips blanks, line ends and, if the input here `has_comments`, those. Peeks at what follows.
    #[inline(always)]
    fn skip_filler(&mut self, has_comments: bool) -> Result<Option<char>> {
        loop {
            match self.peek()? {
                Some('\n') => self.consume_line_end()?,
                Some(blank) if is_space(blank) => self.consume(blank),
                Some('/') if has_comments && self.skip_comment()? => {}
                next => return Ok(next),
            }
        }
    }

    /// At a `/`, skips the comment if one starts there. Like a byte order mark, it takes no columns.
    fn skip_comment(&mut self) -> Result<bool> {
        let is_comment = self.here.line != self.item.line && self.byte(1)? == Some(b'/');
        while is_comment && !matches!(self.byte(0)?, None | Some(b'\n' | b'\r')) {
            self.start += 1;
        }
        Ok(is_comment)
    }

    /// Reads up to the next space. At the end of the input the word is empty.
    fn any_word(&mut self) -> Result<String> {
        let mut word = String::new();
        self.item = self.here;
        while let Some(next) = self.peek()?.filter(|&next| !is_space(next)) {
            word.push(next);
            self.consume(next);
        }
        Ok(word)
    }

    /// Reads the next number, in any spelling. What `parse` refuses is an error.
    #[cold]
    fn any_number<T>(
        &mut self,
        wanted: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.skip_filler(true)?;
        let word = self.any_word()?;
        parse(&word).ok_or_else(|| self.item.expected(wanted, error::quoted(word)))
    }
}

#[inline]
fn is_space(next: char) -> bool {
    next.is_whitespace() || next == BYTE_ORDER_MARK
}
