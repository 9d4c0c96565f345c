//! The vector loop behind [`Legend::scan`].
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is *plain*: only floor and walls,
//! with LF or CRLF right after the last cell of the row. This loop takes those and empty lines, and
//! stops at anything else. So it needs to know nothing of blanks or errors. The last chunk of a row
//! may also hold one mark, since in a small grid many rows do. After a row of one chunk, a tight
//! loop takes the rows that end as it does and have no mark.

use super::{Legend, Mark, Reader, Result, Simd};

/// The cells in one mask.
pub const CHUNK: usize = 32;
/// Narrower rows mostly come a few at a time, and then the tight loop costs more than it saves.
const NARROWEST_RUN: usize = 8;
/// The bytes looked at for a chunk: its cells, and room for a CRLF.
const WINDOW: usize = CHUNK + 2;

impl Reader<'_> {
    /// Consumes plain chunks from `[row, column]` on, and returns the point where they end.
    #[inline(always)]
    pub(super) fn plain_chunks(
        &mut self,
        simd: Simd,
        [mut row, mut column]: [usize; 2],
        [rows, columns]: [usize; 2],
        legend: Legend,
        on_open: &mut impl FnMut(&[u32]),
        on_mark: &mut impl FnMut(Mark) -> Result<()>,
    ) -> Result<[usize; 2]> {
        let (mut text, mut here) = (self.unread(), self.here);
        let width = (columns - 1) % CHUNK + 1;
        while row < rows {
            if columns > CHUNK {
                let inner = &text[..text.len().min(columns - width - column)];
                let mut taken = 0;
                for chunk in inner.chunks_exact(CHUNK) {
                    let (floors, 0) = classify(simd, chunk, legend, CHUNK) else {
                        break;
                    };
                    on_open(&[floors]);
                    taken += CHUNK;
                }
                (text, column) = (&text[taken..], column + taken);
                here.column += taken as u64;
            }
            if text.len() < WINDOW || columns > CHUNK && column + width < columns {
                break;
            }
            let (floors, marks) = classify(simd, text, legend, width);
            if let (1.., 0, Some(ending)) = (marks, column, line_end(text)) {
                text = &text[ending..];
                (here.line, here.column) = (here.line + 1, 1);
                continue;
            }
            let Some(ending) = line_end(&text[width..]) else {
                break;
            };
            if marks != 0 {
                let at = marks.trailing_zeros() as usize;
                let symbol = char::from(text[at].to_ascii_uppercase());
                if marks != 1 << at || !legend.has_mark(symbol) {
                    break;
                }
                let (point, mut place) = ([row, column + at], here);
                place.column += at as u64;
                on_mark(Mark {
                    symbol,
                    point,
                    place,
                })?;
            }
            on_open(&[floors | marks]);
            let (end, mut taken) = (text[width], 0);
            text = &text[width + ending..];
            if (NARROWEST_RUN..=CHUNK).contains(&columns) {
                let mut masks = [0; 32];
                while taken < masks.len().min(rows - row - 1) && text.len() >= WINDOW {
                    let (floors, others) = classify(simd, text, legend, width);
                    if others != 0 || text[width] != end || ending > 1 && text[width + 1] != b'\n' {
                        break;
                    }
                    (masks[taken], text) = (floors, &text[width + ending..]);
                    taken += 1;
                }
                on_open(&masks[..taken]);
            }
            (row, column) = (row + 1 + taken, 0);
            (here.line, here.column) = (here.line + 1 + taken as u64, 1);
        }
        (self.start, self.here) = (self.end - text.len(), here);
        Ok([row, column])
    }
}

/// The length of the LF or CRLF that `text` starts with.
#[inline]
fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Which of the first `width` bytes are floor, and which are neither floor nor wall.
#[inline(always)]
fn classify(simd: Simd, text: &[u8], legend: Legend, width: usize) -> (u32, u32) {
    let chunk = text[..CHUNK].try_into().unwrap();
    let cells = u32::MAX >> (CHUNK - width);
    let floors = simd.matches(chunk, legend.floor);
    let walls = simd.matches(chunk, legend.wall.unwrap_or(legend.floor));
    (floors & cells, !(floors | walls) & cells)
}
