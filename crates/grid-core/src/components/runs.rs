//! Runs of cells along the last axis, kept as bits.

use crate::bits::{ones, Bits, WORD};

/// The open cells, cut into runs that are known to be connected and numbered in reading order.
#[derive(Clone, Debug)]
pub struct Runs {
    pub open: Bits,
    /// The first cell of each run.
    pub firsts: Bits,
    /// For each word of `firsts`, how many runs start before it.
    earlier: Vec<u32>,
    pub count: u32,
}

impl Runs {
    /// `joins_next` has the cells that continue into the next one, if that is open and in their row.
    pub fn new(open: Bits, mut joins_next: Bits, [cells, columns]: [usize; 2]) -> Self {
        for last in (0..cells)
            .skip(columns.saturating_sub(1))
            .step_by(columns.max(1))
        {
            joins_next.0[last / WORD] &= !(1 << (last % WORD));
        }
        let (mut firsts, mut earlier) = (joins_next, Vec::with_capacity(open.0.len()));
        let (mut carry, mut count) = (0, 0_u32);
        for (word, &open) in firsts.0.iter_mut().zip(&open.0) {
            let joins_next = *word & open;
            *word = open & !(joins_next << 1 | carry);
            carry = joins_next >> (WORD - 1);
            earlier.push(count);
            count = count
                .checked_add(word.count_ones())
                .expect("at most 2^32 - 1 runs of cells");
        }
        Self {
            open,
            firsts,
            earlier,
            count,
        }
    }

    /// The number of the run that holds an open cell.
    #[inline]
    pub fn number(&self, index: usize) -> u32 {
        let up_to_here = self.firsts.0[index / WORD] << (WORD - 1 - index % WORD);
        self.earlier[index / WORD] + up_to_here.count_ones() - 1
    }

    /// Hands each run's number and some of its cells to `add`, until all cells are counted.
    #[inline]
    pub fn count_cells(&self, mut add: impl FnMut(u32, usize)) {
        for ((&open, &firsts), &earlier) in
            self.open.0.iter().zip(&self.firsts.0).zip(&self.earlier)
        {
            let later_cells = open & !firsts;
            if later_cells & 1 == 1 {
                add(earlier - 1, later_cells.trailing_ones() as usize);
            }
            for (run, first) in (earlier..).zip(ones(firsts)) {
                add(
                    run,
                    1 + (later_cells >> first >> 1).trailing_ones() as usize,
                );
            }
        }
    }
}
