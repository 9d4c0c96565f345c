//! Bytes to characters and lines: the buffer, the encoding and everything that is skipped.

use std::io::{ErrorKind, Read};

use super::plain::BATCH;
use super::{Fault, Place, Result};
use crate::Simd;

/// Tiny inputs never pay for clearing a large buffer.
const FIRST_BUFFER: usize = 512;
/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const FULL_BUFFER: usize = 128 << 10;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// A no-break space as Windows code pages save it. No UTF-8 character starts with this byte.
const LEGACY_SPACE: u8 = 0xa0;

/// Reads numbers, words and grids from a stream. The [module](super) gives an overview.
pub struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    exhausted: bool,
    /// `buffer[start..end]` has been fetched but not yet consumed.
    pub(super) buffer: Vec<u8>,
    pub(super) start: usize,
    pub(super) end: usize,
    /// The place of the next character.
    pub(super) here: Place,
    /// Where the latest number, word or row starts.
    pub(super) item: Place,
    /// The line of the latest cell or word. A comment can only start on another.
    pub(super) busy_line: u64,
    /// The latest word, kept to reuse its allocation.
    pub(super) word: String,
    /// Room for one batch of [`scan_rows`](Self::scan_rows).
    pub(super) masks: [u32; BATCH],
    pub(super) simd: Simd,
}

impl<'a> Reader<'a> {
    /// Reads from `source`: standard input, a file or `text.as_bytes()`. It needs no `BufReader`.
    pub fn new(source: impl Read + 'a) -> Self {
        Self::with_simd(source, Simd::detect())
    }

    /// Like [`new`](Self::new), with a chosen instruction set, so that tests can cover each.
    pub fn with_simd(source: impl Read + 'a, simd: Simd) -> Self {
        let here = Place { line: 1, column: 1 };
        Self {
            source: Box::new(source),
            exhausted: false,
            buffer: vec![0; FIRST_BUFFER],
            start: 0,
            end: 0,
            here,
            item: here,
            busy_line: 0,
            word: String::new(),
            masks: [0; BATCH],
            simd,
        }
    }

    /// The byte `ahead` places after the next one, or `None` past the end of the input.
    #[inline(always)]
    pub(super) fn byte(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.end {
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.buffer[self.start + ahead]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let unread = self.start..self.end;
        if self.end == self.buffer.len() && self.end < FULL_BUFFER {
            let small = std::mem::replace(&mut self.buffer, vec![0; FULL_BUFFER]);
            self.buffer[..small.len()].copy_from_slice(&small);
        }
        (self.start, self.end) = (0, unread.len());
        self.buffer.copy_within(unread, 0);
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
    pub(super) fn peek(&mut self) -> Result<Option<char>> {
        match self.byte(0)? {
            Some(byte @ (b' '..=b'~' | b'\t')) => Ok(Some(byte.into())),
            Some(b'\n' | b'\r') => Ok(Some('\n')),
            Some(byte) => self.decode(byte).map(Some),
            None => Ok(None),
        }
    }

    #[cold]
    fn decode(&mut self, first: u8) -> Result<char> {
        if first == LEGACY_SPACE {
            return Ok(' ');
        }
        let length = first.leading_ones().max(1) as usize;
        self.byte(length - 1)?;
        let bytes = &self.buffer[self.start..self.end.min(self.start + length)];
        let decoded = std::str::from_utf8(bytes).unwrap_or("").chars().next();
        decoded
            .filter(|next| next.is_whitespace() || !next.is_control())
            .ok_or_else(|| self.here.error(Fault::NotText(first)))
    }

    /// Consumes the character that [`peek`](Self::peek) gave, unless that is a line end.
    #[inline]
    pub(super) fn consume(&mut self, peeked: char) {
        self.start += peeked.len_utf8();
        self.here.column += u64::from(peeked != BYTE_ORDER_MARK);
    }

    /// Skips blanks within the line, and peeks at what follows.
    #[inline(always)]
    pub(super) fn skip_blanks(&mut self) -> Result<Option<char>> {
        loop {
            match self.peek()? {
                Some(next) if next != '\n' && is_space(next) => self.consume(next),
                next => return Ok(next),
            }
        }
    }

    /// Skips blanks and line ends, and peeks at what follows.
    #[inline(always)]
    pub(super) fn skip_spaces(&mut self) -> Result<Option<char>> {
        loop {
            let next = self.skip_blanks()?;
            if next != Some('\n') {
                self.item = self.here;
                return Ok(next);
            }
            let crlf = self.buffer[self.start] == b'\r' && self.byte(1)? == Some(b'\n');
            self.start += 1 + usize::from(crlf);
            self.here.pass_lines(1);
        }
    }

    /// Skips blanks, line ends and comment lines, and peeks at what follows.
    pub(super) fn skip_filler(&mut self) -> Result<Option<char>> {
        loop {
            let next = self.skip_spaces()?;
            let opens_line = self.here.line != self.busy_line;
            if !(next == Some('/') && opens_line && self.byte(1)? == Some(b'/')) {
                return Ok(next);
            }
            // A comment may be in any encoding, so it is not decoded.
            while let Some(byte) = self.byte(0)?.filter(|byte| !b"\r\n".contains(byte)) {
                self.start += 1;
                self.here.column += u64::from(byte.leading_ones() != 1);
            }
        }
    }
}

#[inline]
pub(super) fn is_space(character: char) -> bool {
    !character.is_ascii_graphic() && (character.is_whitespace() || character == BYTE_ORDER_MARK)
}
