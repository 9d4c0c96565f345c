//! Bit-parallel search from both ends at once.
//!
//! The neighbours of the cells in a row mask are that mask shifted by one, and the same mask in
//! the four adjacent rows. So one sweep over the rows moves a whole frontier on by a minute, and
//! AVX2 does eight rows at a time.
//!
//! Colour the cells like a chessboard. Each move changes colour, so a frontier has one colour and
//! no two of its cells touch. If the frontier from the exit has the other colour, both fit in one
//! array and one sweep moves both. They have met as soon as two cells of that array touch.
//!
//! Nothing is marked as visited. After t sweeps the array simply holds every cell that some walk
//! of exactly t moves ends on, and those all have one colour too.

use grid_core::input::scan::Simd;

use crate::cells::{Cell, Cells, LEVEL, WORD};

/// A route that takes more sweeps is a winding one, with thin frontiers that a queue does better.
const MOST_SWEEPS: usize = 100;

/// One sweep in this many checks that neither end is shut in.
const CHECK_EVERY: usize = 16;

pub enum Outcome {
    /// The exit is this many moves from the frontier.
    Met(usize),
    Trapped,
    TooSlow,
}

/// Searches between `frontier` and `exit`, which must differ in colour. The building must have
/// row masks.
pub fn meet(unvisited: &Cells, frontier: &[Cell], exit: Cell, simd: Simd) -> Outcome {
    simd.run(
        #[inline(always)]
        |_| sweep_until_met(&unvisited.words, frontier, exit),
    )
}

#[inline(always)]
fn sweep_until_met(open: &[u32], frontier: &[Cell], exit: Cell) -> Outcome {
    let (mut now, mut next) = (vec![0; open.len()], vec![0; open.len()]);
    // Only levels that a frontier has reached or is next to need sweeping. Each has a bit here.
    let mut awake = 0_u64;
    let inside = (1 << (open.len() / LEVEL - 1)) - 2;
    let wake = |level: usize| 0b111 << (level - 1) & inside;
    for cell in frontier.iter().chain([&exit]) {
        now[cell / WORD] |= 1 << (cell % WORD);
        awake |= wake(cell / WORD / LEVEL);
    }
    for sweeps in 0..MOST_SWEEPS {
        let earlier = (sweeps % CHECK_EVERY == CHECK_EVERY - 1).then(|| next.clone());
        let mut levels = awake;
        while levels != 0 {
            let first = levels.trailing_zeros() as usize;
            let count = (levels >> first).trailing_ones() as usize;
            // The carry runs through the lowest stretch of ones, and clears it.
            levels &= levels + (1 << first);
            if sweep(&now, &mut next, open, first * LEVEL, count * LEVEL) {
                // Each side has moved `sweeps` times, and one more move joins them.
                return Outcome::Met(2 * sweeps + 1);
            }
            // Only the ends of a stretch have a sleeping level beside them.
            for edge in [first, first + count - 1] {
                let rows = &next[edge * LEVEL..][..LEVEL];
                if rows.iter().fold(0, |any, row| any | row) != 0 {
                    awake |= wake(edge);
                }
            }
        }
        if earlier.is_some_and(|earlier| !both_have_grown(&earlier, &next)) {
            return Outcome::Trapped;
        }
        std::mem::swap(&mut now, &mut next);
    }
    Outcome::TooSlow
}

/// Writes the open neighbours of `now` to `count` rows of `next`, and says whether two cells of
/// `now` touch.
#[inline(always)]
fn sweep(now: &[u32], next: &mut [u32], open: &[u32], first: usize, count: usize) -> bool {
    // Slices of one length let the compiler drop the bounds checks and vectorise the loop.
    let from = |row: usize| &now[row..][..count];
    let (below, back, here) = (from(first - LEVEL), from(first - 1), from(first));
    let (forth, above) = (from(first + 1), from(first + LEVEL));
    let (next, open) = (&mut next[first..][..count], &open[first..][..count]);
    let mut touching = 0;
    for row in 0..count {
        let near =
            here[row] << 1 | here[row] >> 1 | back[row] | forth[row] | below[row] | above[row];
        next[row] = near & open[row];
        touching |= near & here[row];
    }
    touching != 0
}

/// Whether cells of both colours have been added to `earlier`, which is two sweeps older.
#[inline(always)]
fn both_have_grown(earlier: &[u32], later: &[u32]) -> bool {
    const EVEN_BITS: u32 = 0x5555_5555;
    let mut added = 0;
    for (row, (earlier, later)) in (0_u32..).zip(earlier.iter().zip(later)) {
        // Shifting every other row lines the colours up.
        added |= (later & !earlier) << ((row + row / LEVEL as u32) % 2);
    }
    added & EVEN_BITS != 0 && added & !EVEN_BITS != 0
}
