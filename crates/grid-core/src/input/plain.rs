//! The vector loop behind [`Reader::scan_rows`].
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is *plain*: only floor and walls,
//! with LF or CRLF right after the last cell of the row. This loop takes those, steps over marks
//! and empty lines, and stops at anything else. So it needs to know nothing of blanks or errors.

use super::{Legend, Mark, Reader, Result};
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
        let ([mut row, mut column], mut count) = (*point, 0);
        while row < rows && count < BATCH {
            if columns - column > CHUNK {
                let inner = (columns - column - 1) / CHUNK;
                let masks = &mut self.masks[count..BATCH.min(count + inner)];
                let taken = inner_chunks(simd, &self.buffer[self.start..self.end], legend, masks);
                (column, count) = (column + taken * CHUNK, count + taken);
                self.start += taken * CHUNK;
                self.here.column += (taken * CHUNK) as u64;
            }
            let text = &self.buffer[self.start..self.end];
            // Narrow rows are nothing but last chunks, so they all go in one run.
            let wanted = if columns > CHUNK { 1 } else { rows - row };
            let width = columns - column;
            if width <= CHUNK && text.len() >= WINDOW {
                let masks = &mut self.masks[count..BATCH.min(count + wanted)];
                // Two calls, so that each loop is compiled for a known line end.
                let (taken, bytes) = match text[width] {
                    b'\r' => last_chunks(simd, text, legend, width, b"\r\n", masks),
                    _ => last_chunks(simd, text, legend, width, b"\n", masks),
                };
                if taken > 0 {
                    (row, column, count) = (row + taken, 0, count + taken);
                    self.start += bytes;
                    self.here.pass_lines(taken);
                }
                if taken == wanted {
                    continue;
                }
            }
            if !self.step_over(simd, [row, column], columns, legend, on_mark)? {
                break;
            }
        }
        *point = [row, column];
        Ok(count)
    }

    /// Deals with an empty line or a mark that has ended a run, and says whether there was one.
    #[inline(always)]
    fn step_over(
        &mut self,
        simd: Simd,
        [row, column]: [usize; 2],
        columns: usize,
        legend: Legend,
        on_mark: &mut impl FnMut(Mark) -> Result<()>,
    ) -> Result<bool> {
        let text = &mut self.buffer[self.start..self.end];
        if let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..], 0) = (&*text, column) {
            self.start = self.end - rest.len();
            self.here.pass_lines(1);
            return Ok(true);
        }
        if text.len() < WINDOW {
            return Ok(false);
        }
        let offset = classify(simd, text, legend).1.trailing_ones() as usize;
        let symbol = text[offset].to_ascii_uppercase();
        if column + offset >= columns || !legend.marks.as_bytes().contains(&symbol) {
            return Ok(false);
        }
        // Once the mark is reported, writing floor over it makes the chunk plain.
        text[offset] = legend.floor;
        let (point, mut place) = ([row, column + offset], self.here);
        place.column += offset as u64;
        on_mark(Mark {
            symbol: symbol.into(),
            point,
            place,
        })?;
        Ok(true)
    }
}

/// Fills `masks` from plain chunks within one row, for as long as there are such. Returns their
/// number.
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

/// Likewise for chunks that end a row, and so each have `width` cells and then `ending`.
/// Returns the number of chunks and of bytes.
#[inline(always)]
fn last_chunks(
    simd: Simd,
    text: &[u8],
    legend: Legend,
    width: usize,
    ending: &[u8],
    masks: &mut [u32],
) -> (usize, usize) {
    let cells = u32::MAX >> (CHUNK - width);
    let (mut rest, mut taken) = (text, 0);
    while taken < masks.len() && rest.len() >= WINDOW {
        let (floors, plain) = classify(simd, rest, legend);
        if plain | !cells != u32::MAX || !rest[width..].starts_with(ending) {
            break;
        }
        masks[taken] = floors & cells;
        (rest, taken) = (&rest[width + ending.len()..], taken + 1);
    }
    (taken, text.len() - rest.len())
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
