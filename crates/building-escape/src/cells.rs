//! A set of cells as a string of bits.

use super::Point;

pub const WORD: usize = u32::BITS as usize;
/// The words for each level of a set with [row masks](Cells::has_row_masks).
pub const LEVEL: usize = 32;

/// The number of a cell's bit.
pub type Cell = usize;

/// Cells of one building, a bit each.
///
/// They come in reading order. An unused bit follows each row, an unused row follows each level,
/// and there is an unused level at either end. So a move is one addition, and a move out of the
/// building finds a bit that is never set.
#[derive(Clone, Debug)]
pub struct Cells {
    pub words: Vec<u32>,
    /// The bits from a cell to the next level, row and column.
    pub strides: [usize; 3],
}

impl Cells {
    /// `masks` has a word for every 32 columns of every row.
    pub fn from_masks([levels, rows, columns]: [usize; 3], masks: &[u32]) -> Self {
        let strides = match levels.max(rows).max(columns) < WORD {
            true => [LEVEL * WORD, WORD, 1],
            false => [(rows + 1) * (columns + 1), columns + 1, 1],
        };
        let length = (levels + 2) * strides[0] / WORD + 2;
        let mut words = Vec::with_capacity(length);
        let masks_per_row = columns.div_ceil(WORD);
        for (level, masks) in masks.chunks(rows * masks_per_row).enumerate() {
            let first = (level + 1) * strides[0];
            if strides[1] == WORD {
                words.resize(first / WORD, 0);
                words.extend(masks);
                continue;
            }
            words.resize(length, 0);
            for (row, masks) in masks.chunks(masks_per_row).enumerate() {
                let cell = first + row * strides[1];
                for (word, &mask) in (cell / WORD..).zip(masks) {
                    let shifted = u64::from(mask) << (cell % WORD);
                    words[word] |= shifted as u32;
                    words[word + 1] |= (shifted >> WORD) as u32;
                }
            }
        }
        words.resize(length, 0);
        Self { words, strides }
    }

    /// Whether each row is one word and each level [`LEVEL`] words, as with every building on the
    /// judge. Larger ones are packed tightly, so that no shape wastes memory.
    pub fn has_row_masks(&self) -> bool {
        self.strides == [LEVEL * WORD, WORD, 1] && self.words.len() < 64 * LEVEL
    }

    pub fn cell(&self, [level, row, column]: Point) -> Cell {
        (level + 1) * self.strides[0] + row * self.strides[1] + column
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.words[cell / WORD] >> (cell % WORD) & 1 == 1
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.words[cell / WORD] &= !(1 << (cell % WORD));
    }
}
