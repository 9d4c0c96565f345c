//! The vector loop behind [`Reader::scan_rows`].
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is *plain*: only floor and walls,
//! with LF or CRLF right after the last cell of the row. This loop takes those and empty lines, and
//! stops at anything else. So it needs to know nothing of blanks or errors. The last chunk of a row
//! may also hold one mark, since in a small grid many rows do.

use super::{Legend, Mark, Reader, Result};
use crate::Simd;

/// The cells in one mask.
pub const CHUNK: usize = 32;
/// The most masks that are handed on at once.
pub const BATCH: usize = 64;
/// Narrower rows mostly come a few at a time, and then the tight loop costs more than it saves.
const NARROWEST_RUN: usize = 8;
/// The bytes looked at for a chunk: its cells, and room for a CRLF.
const WINDOW: usize = CHUNK + 2;

impl Reader<'_> {
    /// Consumes plain chunks from `point` on, and returns the number of `masks` it has filled.
    #[inline(always)]
    pub(super) fn plain_chunks(
        &mut self,
        simd: Simd,
        point: &mut [usize; 2],
        [rows, columns]: [usize; 2],
        legend: Legend,
        masks: &mut [u32; BATCH],
        on_mark: &mut impl FnMut(Mark) -> Result<()>,
    ) -> Result<usize> {
        let (mut text, mut here) = (self.unread(), self.here);
        let ([mut row, mut column], mut count) = (*point, 0);
        let width = (columns - 1) % CHUNK + 1;
        while row < rows {
            if columns > CHUNK {
                let inner = &mut masks[count..BATCH.min(count + (columns - 1 - column) / CHUNK)];
                let taken = unmarked(simd, text, legend, CHUNK, 0, inner);
                (column, count) = (column + taken * CHUNK, count + taken);
                text = &text[taken * CHUNK..];
                here.column += (taken * CHUNK) as u64;
            }
            if count >= BATCH || text.len() < WINDOW {
                break;
            }
            let (floors, marks) = classify(simd, text, legend, width);
            if let (1.., 0, Some(ending)) = (marks, column, line_end(text)) {
                text = &text[ending..];
                (here.line, here.column) = (here.line + 1, 1);
                continue;
            }
            let Some(ending) = line_end(&text[width..]).filter(|_| column + width == columns)
            else {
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
            masks[count] = floors | marks;
            let (stride, mut taken) = (width + ending, 1);
            if (NARROWEST_RUN..=CHUNK).contains(&columns) {
                let later = &mut masks[count + 1..BATCH.min(count.saturating_add(rows - row))];
                taken += unmarked(simd, &text[stride..], legend, width, ending, later);
            }
            text = &text[taken * stride..];
            (row, column, count) = (row + taken, 0, count + taken);
            (here.line, here.column) = (here.line + taken as u64, 1);
        }
        (self.start, self.here, *point) = (self.end - text.len(), here, [row, column]);
        Ok(count)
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

/// The tight loop for chunks that are laid out alike: `width` cells of floor and walls, and then a
/// line end of `ending` bytes, if any. Returns how many `masks` it has filled.
#[inline(always)]
fn unmarked(
    simd: Simd,
    mut text: &[u8],
    legend: Legend,
    width: usize,
    ending: usize,
    masks: &mut [u32],
) -> usize {
    let mut taken = 0;
    while taken < masks.len() && text.len() >= WINDOW {
        let (floors, others) = classify(simd, text, legend, width);
        if others != 0 || ending > 0 && line_end(&text[width..]) != Some(ending) {
            break;
        }
        (masks[taken], text) = (floors, &text[width + ending..]);
        taken += 1;
    }
    taken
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
