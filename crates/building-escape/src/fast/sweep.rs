//! Bit-parallel search from both ends at once.
//!
//! The neighbours of the cells in a row mask are that mask shifted by one, and the same mask in
//! the four adjacent rows. So one sweep over the rows moves a whole frontier on by a minute, and
//! AVX2 does eight rows at a time.
//!
//! Colour the cells like a chessboard. Each move changes colour, so a frontier has one colour and
//! no two of its cells touch. If the frontier from the exit has the other colour, both fit in one
//! array and one sweep moves both. They have met as soon as two cells of that array touch.

use grid_core::Simd;

use super::unvisited::{Cell, Unvisited};
use crate::building::WORD;

/// A route that takes more sweeps is a winding one, with thin frontiers that a queue does better.
const MOST_SWEEPS: usize = 100;

/// How the sweeps ended.
pub enum Outcome {
    /// The exit is this many moves from the frontier.
    Met(usize),
    Trapped,
    TooSlow,
}

/// Searches between `frontier` and `exit`, which must differ in colour. Each row must be one word.
pub fn meet(unvisited: &Unvisited, frontier: &[Cell], exit: Cell, simd: Simd) -> Outcome {
    let mut open = unvisited.words.clone();
    let (mut now, mut next) = (vec![0; open.len()], vec![0; open.len()]);
    for cell in frontier.iter().chain([&exit]) {
        now[cell / WORD] |= 1 << (cell % WORD);
    }
    open[exit / WORD] &= !(1 << (exit % WORD));
    simd.run(
        #[inline(always)]
        |_| {
            for sweeps in 0..MOST_SWEEPS {
                if sweep(&now, &mut next, &mut open, unvisited.margin) {
                    return Outcome::Met(2 * sweeps + 1);
                }
                if sweeps % 4 == 0 && !has_both_colours(&next) {
                    return Outcome::Trapped;
                }
                std::mem::swap(&mut now, &mut next);
            }
            Outcome::TooSlow
        },
    )
}

/// Moves the `open` neighbours of `now` to `next`, and says whether two cells of `now` touch.
#[inline(always)]
fn sweep(now: &[u32], next: &mut [u32], open: &mut [u32], level: usize) -> bool {
    // Slices of one length let the compiler drop the bounds checks and vectorise the loop.
    let count = now.len() - 2 * level;
    let from = |first: usize| &now[first..][..count];
    let (below, before, here) = (from(0), from(level - 1), from(level));
    let (after, above) = (from(level + 1), from(2 * level));
    let (next, open) = (&mut next[level..][..count], &mut open[level..][..count]);
    let mut touching = 0;
    for row in 0..count {
        let near =
            here[row] << 1 | here[row] >> 1 | before[row] | after[row] | below[row] | above[row];
        touching |= near & here[row];
        next[row] = near & open[row];
        open[row] &= !near;
    }
    touching != 0
}

/// Whether both frontiers are still alive.
#[inline(always)]
fn has_both_colours(rows: &[u32]) -> bool {
    const EVEN_BITS: u32 = 0x5555_5555;
    // Colours alternate from word to word, even across levels: each has an odd number of words.
    let mut cells = 0;
    for (index, row) in rows.iter().enumerate() {
        cells |= row << (index as u32 % 2);
    }
    cells & EVEN_BITS != 0 && cells & !EVEN_BITS != 0
}
