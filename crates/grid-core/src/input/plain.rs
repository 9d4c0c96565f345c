//! The vector loop behind [`Reader::scan_rows`].
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is *plain*: only known symbols, with
//! LF or CRLF right after the last cell of the row. This loop takes those and empty lines, and
//! stops at anything else. So it needs to know nothing of blanks or errors.

use super::{Legend, Mark, Place, Reader, Result};
use crate::bits::ones;
use crate::Simd;

/// The cells in one mask.
pub const CHUNK: usize = 32;
/// The most masks that are handed on at once.
pub const BATCH: usize = 512;
/// The bytes looked at for a chunk: its cells, and room for a CRLF.
const WINDOW: usize = CHUNK + 2;

impl Reader<'_> {
    /// Consumes a batch of chunks from `point` on, and returns the number of `masks` it has filled.
    #[inline(always)]
    pub(super) fn plain_chunks(
        &mut self,
        simd: Simd,
        point: &mut [usize; 2],
        [rows, columns]: [usize; 2],
        legend: Legend,
        on_mark: &mut impl FnMut(Mark) -> Result<()>,
    ) -> Result<usize> {
        let (mut text, masks) = (&self.buffer[self.start..self.end], &mut self.masks[..BATCH]);
        let ([mut row, mut column], mut here, mut count) = (*point, self.here, 0);
        while row < rows {
            if columns > CHUNK {
                let room = &mut masks[count..BATCH.min(count + (columns - column - 1) / CHUNK)];
                let taken = inner_chunks(simd, text, legend, room);
                (column, count) = (column + taken * CHUNK, count + taken);
                text = &text[taken * CHUNK..];
                here.column += (taken * CHUNK) as u64;
            } else {
                let room = &mut masks[count..BATCH.min(count + rows - row)];
                let (taken, lines) = narrow_rows(simd, &mut text, legend, columns, room);
                (row, count) = (row + taken, count + taken);
                if lines > 0 {
                    here.pass_lines(lines);
                }
            }
            if row == rows || count == BATCH || text.len() < WINDOW {
                break;
            }

            // What has ended the run: an empty line, marks, or the end of a wide row.
            if let (Some(length), 0) = (line_end(text), column) {
                text = &text[length..];
                here.pass_lines(1);
                continue;
            }
            let width = (columns - column).min(CHUNK);
            let ends_row = column + width == columns;
            let ending = match line_end(&text[width..]) {
                _ if !ends_row => 0,
                Some(length) => length,
                None => break,
            };
            let cells = u32::MAX >> (CHUNK - width);
            let (floors, floors_or_walls) = classify(simd, text, legend);
            let marks = cells & !floors_or_walls;
            let symbol = |at: usize| char::from(text[at].to_ascii_uppercase());
            if !ones(marks.into()).all(|at| legend.has_mark(symbol(at))) {
                break;
            }
            for at in ones(marks.into()) {
                let place = Place {
                    column: here.column + at as u64,
                    ..here
                };
                on_mark(Mark {
                    symbol: symbol(at),
                    point: [row, column + at],
                    place,
                })?;
            }
            masks[count] = floors & cells | marks;
            (text, count) = (&text[width + ending..], count + 1);
            if ends_row {
                (row, column) = (row + 1, 0);
                here.pass_lines(1);
            } else {
                column += CHUNK;
                here.column += CHUNK as u64;
            }
        }
        (self.start, self.here, *point) = (self.end - text.len(), here, [row, column]);
        Ok(count)
    }
}

/// The length of the LF or CRLF that `text` starts with.
#[inline(always)]
fn line_end(text: &[u8]) -> Option<usize> {
    match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

/// Fills `masks` from chunks of floor and walls within one row, for as long as there are such.
/// Returns their number.
#[inline(always)]
fn inner_chunks(simd: Simd, text: &[u8], legend: Legend, masks: &mut [u32]) -> usize {
    let mut taken = 0;
    for (mask, chunk) in masks.iter_mut().zip(text.chunks_exact(CHUNK)) {
        let (floors, u32::MAX) = classify(simd, chunk, legend) else {
            break;
        };
        *mask = floors;
        taken += 1;
    }
    taken
}

/// Likewise for whole rows of one chunk each, and the empty lines between them, which it takes off
/// `text`. Returns the number of rows and of lines.
#[inline(always)]
fn narrow_rows(
    simd: Simd,
    text: &mut &[u8],
    legend: Legend,
    width: usize,
    masks: &mut [u32],
) -> (usize, usize) {
    let cells = u32::MAX >> (CHUNK - width);
    let (mut taken, mut empty) = (0, 0);
    while taken < masks.len() && text.len() >= WINDOW {
        let (floors, floors_or_walls) = classify(simd, text, legend);
        if floors_or_walls & cells != cells {
            let Some(length) = line_end(text) else { break };
            (*text, empty) = (&text[length..], empty + 1);
            continue;
        }
        masks[taken] = floors & cells;
        let Some(length) = line_end(&text[width..]) else {
            break;
        };
        (*text, taken) = (&text[width + length..], taken + 1);
    }
    (taken, taken + empty)
}

/// Which of the first 32 bytes are floor, and which are floor or wall.
#[inline(always)]
fn classify(simd: Simd, text: &[u8], legend: Legend) -> (u32, u32) {
    let chunk = text[..CHUNK].try_into().unwrap();
    let floors = simd.matches(chunk, legend.floor);
    match legend.wall {
        Some(wall) => (floors, floors | simd.matches(chunk, wall)),
        None => (floors, floors),
    }
}
