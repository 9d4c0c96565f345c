//! Buildings that fit in one number.
//!
//! Setting up a search would cost more than the search, so all cells move at once, by shifts.

use super::Point;

/// Cells in reading order, a bit each. An unused bit follows each row and an unused row each
/// level, so that no shift carries a cell over an edge.
#[derive(Clone, Debug)]
pub struct TinyCells {
    bits: u64,
    /// The bits from a cell to the next level, and to the next row.
    level: usize,
    row: usize,
}

impl TinyCells {
    /// `masks` has a word for every 32 columns of every row. Gives `None` if they do not fit.
    pub fn from_masks([levels, rows, columns]: [usize; 3], masks: &[u32]) -> Option<Self> {
        let (level, row) = ((rows + 1) * (columns + 1), columns + 1);
        if columns > 32 || levels * level >= u64::BITS as usize {
            return None;
        }
        let (mut bits, mut first) = (0, 0);
        for masks in masks.chunks(rows) {
            for &mask in masks {
                bits |= u64::from(mask) << first;
                first += row;
            }
            first += row;
        }
        Some(Self { bits, level, row })
    }

    fn bit(&self, [level, row, column]: Point) -> u64 {
        1 << (level * self.level + row * self.row + column)
    }

    pub fn has(&self, point: Point) -> bool {
        self.bits & self.bit(point) != 0
    }

    /// The fewest moves between two of the cells, by way of the others.
    pub fn distance(&self, from: Point, to: Point) -> Option<u64> {
        let (mut reached, goal, mut moves) = (self.bit(from), self.bit(to), 0);
        while reached & goal == 0 {
            let along = |step: usize| reached << step | reached >> step;
            let near = (along(1) | along(self.row) | along(self.level)) & self.bits;
            if near & !reached == 0 {
                return None;
            }
            (reached, moves) = (reached | near, moves + 1);
        }
        Some(moves)
    }
}
