//! Bytes to characters and lines.
//!
//! The buffer, the encoding and everything that is skipped are here.

use std::io::ErrorKind;

use super::{Fault, Reader, Result};

/// Large enough to make system calls rare, and small enough to stay in the processor's cache.
const FULL_BUFFER: usize = 128 << 10;

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
/// A no-break space as Windows code pages save it. No UTF-8 character starts with this byte.
const LEGACY_SPACE: u8 = 0xa0;

impl Reader<'_> {
    /// The bytes that have been fetched but not yet consumed.
    #[inline(always)]
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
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
        let kept = self.bookmark.unwrap_or(self.start);
        if self.end == self.buffer.len() && (self.end < FULL_BUFFER || kept == 0) {
            let mut larger = vec![0; FULL_BUFFER.max(2 * self.end)];
            larger[..self.end].copy_from_slice(&self.buffer);
            self.buffer = larger;
        }
        self.buffer.copy_within(kept..self.end, 0);
        (self.start, self.end) = (self.start - kept, self.end - kept);
        self.bookmark = self.bookmark.map(|_| 0);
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
            Some(LEGACY_SPACE) => Ok(Some(' ')),
            Some(byte) => self.decode(byte).map(Some),
            None => Ok(None),
        }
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
    #[inline]
    pub(super) fn consume(&mut self, peeked: char) {
        self.start += peeked.len_utf8();
        self.here.column += u64::from(peeked != BYTE_ORDER_MARK);
    }

    /// Consumes `count` bytes that are known to be ASCII characters within the line.
    #[inline(always)]
    pub(super) fn consume_ascii(&mut self, count: usize) {
        self.start += count;
        self.here.column += count as u64;
    }

    /// Consumes the line end that [`peek`](Self::peek) gave. After a CR this waits for a byte, so
    /// a line end is left alone until something beyond it is asked for.
    pub(super) fn consume_line_end(&mut self) -> Result<()> {
        let crlf = self.buffer[self.start] == b'\r' && self.byte(1)? == Some(b'\n');
        self.start += 1 + usize::from(crlf);
        self.here.pass_lines(1);
        Ok(())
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

    /// Skips blanks, line ends and, if the input here `has_comments`, those. Peeks at what follows.
    pub(super) fn skip_filler(&mut self, has_comments: bool) -> Result<Option<char>> {
        loop {
            let next = self.peek()?;
            let may_be_comment = has_comments && self.here.line != self.busy_line;
            match next {
                Some('\n') => self.consume_line_end()?,
                Some(blank) if is_space(blank) => self.consume(blank),
                Some('/') if may_be_comment && self.byte(1)? == Some(b'/') => {
                    self.skip_comment()?
                }
                _ => {
                    self.item = self.here;
                    return Ok(next);
                }
            }
        }
    }

    /// A comment may be in any encoding, so it is not decoded.
    pub(super) fn skip_comment(&mut self) -> Result<()> {
        while let Some(byte) = self.byte(0)?.filter(|byte| !b"\r\n".contains(byte)) {
            self.start += 1;
            self.here.column += u64::from(byte.leading_ones() != 1);
        }
        Ok(())
    }
}

#[inline]
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK
}

/// How many visible ASCII characters `text` starts with.
#[inline]
pub(super) fn visible_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    while let Some(Ok(eight)) = text.get(length..length + 8).map(<[u8; 8]>::try_from) {
        // A byte gets its top bit if it is below `!` or above `~`. Only later bytes feel a carry.
        let eight = u64::from_le_bytes(eight);
        let others = (eight.wrapping_sub(0x21 * ONES) | eight.wrapping_add(ONES)) & (0x80 * ONES);
        if others != 0 {
            return length + others.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    let rest = text[length..]
        .iter()
        .take_while(|byte| byte.is_ascii_graphic());
    length + rest.count()
}
