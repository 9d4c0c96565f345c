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
//! Text may be as people paste and save it. The reader skips a byte order mark, blank lines and
//! any kind of space around numbers and cells, and takes LF, CRLF or CR as a line end. A row of a
//! grid is always one whole line. A line that starts with `//` is a comment where it cannot be
//! data: before a number, or before a row in which `/` is no cell.
//!
//! The reader never waits for more than it was asked for, so it can hold a dialogue. It keeps
//! 128 KiB of text, or as much as [`at_end`] has to look past. Lists and grids grow as their items
//! arrive, so a header that promises too much costs no memory.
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
mod legend;
mod lines;
mod plain;
mod rows;
mod scan;
mod symbols;
mod unique;
mod values;
mod words;

use std::io::{ErrorKind, Read};

pub use error::{Fault, InputError, Place};
pub use legend::Legend;
pub use scan::Mark;
pub use symbols::{Byte, Digit};
pub use unique::Unique;
pub use values::{OneBased, Value};

type Result<T> = std::result::Result<T, InputError>;

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
/// A fresh block of this size is usually untouched, so a tiny input pays for one page of it.
const BUFFER: usize = 128 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A no-break space as Windows code pages save it. No UTF-8 character starts with this byte.
const LEGACY_SPACE: u8 = 0xa0;

/// Reads numbers, words and grids from a stream. The [module](self) gives an overview.
pub struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    exhausted: bool,
    /// `buffer[start..end]` has been fetched but not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// While looking ahead, the `start` to go back to.
    bookmark: Option<usize>,
    /// The place of the next character.
    here: Place,
    /// Where the latest number, word or row starts.
    pub(crate) item: Place,
    /// The line of the latest cell or word. A comment can only start on another.
    busy_line: u64,
    /// Whether a word, a character or a line was asked for, so that `//` may well be data.
    reads_text: bool,
    /// Whether to do without vector instructions.
    portable: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`: standard input, a file or `text.as_bytes()`. It needs no `BufReader`.
    pub fn new(source: impl Read + 'a) -> Self {
        let here = Place { line: 1, column: 1 };
        Self {
            source: Box::new(source),
            exhausted: false,
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            bookmark: None,
            here,
            item: here,
            busy_line: 0,
            reads_text: false,
            portable: false,
        }
    }

    /// The bytes that have been fetched but not yet consumed.
    #[inline]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The byte `ahead` places after the next one, or `None` past the end of the input.
    #[inline(always)]
    fn byte(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.end {
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.buffer[self.start + ahead]))
    }

    /// Drops what is consumed, and reads from the source once.
    #[cold]
    fn refill(&mut self) -> Result<()> {
        let done = self.bookmark.as_mut().map_or(self.start, std::mem::take);
        self.buffer.copy_within(done..self.end, 0);
        (self.start, self.end) = (self.start - done, self.end - done);
        self.buffer.resize(BUFFER.max(2 * self.end), 0);
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(self.here.error(Fault::Unreadable(error))),
        }
        Ok(())
    }

    /// The next character, with every line end as `\n`.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<char>> {
        Ok(match self.byte(0)? {
            Some(byte @ (b' '..=b'~' | b'\t')) => Some(byte.into()),
            Some(b'\n' | b'\r') => Some('\n'),
            Some(LEGACY_SPACE) => Some(' '),
            Some(byte) => Some(self.decode(byte)?),
            None => None,
        })
    }

    #[cold]
    fn decode(&mut self, first: u8) -> Result<char> {
        let length = first.leading_ones().max(1) as usize;
        self.byte(length - 1)?;
        let text = self.unread().get(..length).map(std::str::from_utf8);
        text.and_then(|text| text.ok()?.chars().next())
            .filter(|next| next.is_whitespace() || !next.is_control())
            .ok_or(self.here.error(Fault::NotText(first)))
    }

    /// Consumes the character that [`peek`](Self::peek) gave, unless that is a line end.
    fn consume(&mut self, peeked: char) {
        self.start += peeked.len_utf8();
        self.here.column += u64::from(peeked != BYTE_ORDER_MARK);
    }

    /// Consumes `count` bytes that are known to be ASCII characters within the line.
    fn consume_ascii(&mut self, count: usize) {
        self.start += count;
        self.here.column += count as u64;
        self.busy_line = self.here.line;
    }

    /// Consumes the line end that [`peek`](Self::peek) gave. After a CR this waits for a byte, so
    /// a line end is left alone until something beyond it is asked for.
    #[inline(always)]
    fn consume_line_end(&mut self) -> Result<()> {
        let crlf = self.buffer[self.start] == b'\r' && self.byte(1)? == Some(b'\n');
        self.start += 1 + usize::from(crlf);
        (self.here.line, self.here.column) = (self.here.line + 1, 1);
        Ok(())
    }

    /// Skips blanks, line ends and, if the input here `has_comments`, those. Peeks at what follows.
    #[inline(always)]
    fn skip_filler(&mut self, has_comments: bool) -> Result<Option<char>> {
        loop {
            match self.peek()? {
                Some(' ') => self.consume(' '),
                Some('\n') => self.consume_line_end()?,
                Some(blank) if is_space(blank) => self.consume(blank),
                Some('/') if has_comments && self.skip_comment()? => {}
                next => {
                    self.item = self.here;
                    return Ok(next);
                }
            }
        }
    }

    /// At a `/`, skips the comment if one starts there. It may be in any encoding, so it is not
    /// decoded.
    fn skip_comment(&mut self) -> Result<bool> {
        if self.here.line == self.busy_line || self.byte(1)? != Some(b'/') {
            return Ok(false);
        }
        while let Some(byte) = self.byte(0)?.filter(|byte| !b"\r\n".contains(byte)) {
            self.start += 1;
            self.here.column += u64::from(byte.leading_ones() != 1);
        }
        Ok(true)
    }
}

#[inline]
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}
