//! The vector loop behind [`Reader::scan_rows`](super::Reader::scan_rows).
//!
//! A *chunk* is up to 32 cells of one row. Nearly every chunk is *plain*: only floor and walls,
//! with LF or CRLF right after the last cell of the row. This loop takes those and stops at any
//! other, so it needs to know nothing of blanks, letters or errors.

use crate::Simd;

/// The cells in one mask.
pub const CHUNK: usize = 32;
/// The most masks that are handed on at once.
pub const BATCH: usize = 512;
/// The bytes looked at for a chunk: its cells, and room for a CRLF.
const WINDOW: usize = CHUNK + 2;

/// Plain chunks on their way from `text` to `masks`.
pub struct Batch<'a> {
    /// What is left of the buffered input.
    pub text: &'a [u8],
    pub floor: u8,
    pub wall: u8,
    pub masks: &'a mut [u32; BATCH],
    /// The masks that have been filled.
    pub count: usize,
    /// The empty lines that have been passed.
    pub empty_lines: usize,
}

impl Batch<'_> {
    /// Takes chunks from `point` on, and returns the point of the first that it leaves.
    #[inline(always)]
    pub fn fill(&mut self, simd: Simd, point: [usize; 2], shape: [usize; 2]) -> [usize; 2] {
        let ([mut row, mut column], [rows, columns]) = (point, shape);
        if columns <= CHUNK {
            // Each row is one chunk, so all rows up to an empty line go in one run.
            loop {
                row += self.take_row_ends(simd, rows - row, columns);
                match self.text {
                    [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] if row < rows => {
                        self.text = rest
                    }
                    _ => return [row, 0],
                }
                self.empty_lines += 1;
            }
        }
        let last_width = (columns - 1) % CHUNK + 1;
        while row < rows {
            column += CHUNK * self.take(simd, (columns - last_width - column) / CHUNK, CHUNK, b"");
            if column + last_width < columns || self.take_row_ends(simd, 1, last_width) == 0 {
                break;
            }
            (row, column) = (row + 1, 0);
        }
        [row, column]
    }

    /// Two calls, so that each loop is compiled for a known line end.
    #[inline(always)]
    fn take_row_ends(&mut self, simd: Simd, most: usize, width: usize) -> usize {
        if width < self.text.len() && self.text[width] == b'\r' {
            return self.take(simd, most, width, b"\r\n");
        }
        self.take(simd, most, width, b"\n")
    }

    /// Takes up to `most` chunks that each have `width` cells and then `ending`, and counts them.
    #[inline(always)]
    fn take(&mut self, simd: Simd, most: usize, width: usize, ending: &[u8]) -> usize {
        let cells = u32::MAX >> (CHUNK - width);
        let masks = &mut self.masks[self.count..BATCH.min(self.count + most)];
        let (mut text, mut taken) = (self.text, 0);
        while taken < masks.len() && text.len() >= WINDOW {
            let chunk = text[..CHUNK].try_into().unwrap();
            let floors = simd.matches(chunk, self.floor);
            let plain = floors | simd.matches(chunk, self.wall);
            if plain | !cells != u32::MAX || !text[width..].starts_with(ending) {
                break;
            }
            masks[taken] = floors & cells;
            (text, taken) = (&text[width + ending.len()..], taken + 1);
        }
        (self.text, self.count) = (text, self.count + taken);
        taken
    }
}
