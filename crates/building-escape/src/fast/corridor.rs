//! Walking on while there is only one way to go.
//!
//! A frontier of one cell with one unvisited neighbour becomes that neighbour a minute later, so
//! it needs no queue. On a straight run, each step only has to check that no side opens.

use crate::cells::{Cell, Cells, LEVEL, WORD};

/// What to add to a cell for a move.
const NEXT_ROW: isize = WORD as isize;
const NEXT_LEVEL: isize = LEVEL as isize * NEXT_ROW;

/// The ways out of a cell, as members of a set.
const DOWN: u8 = 1;
const BACK: u8 = 1 << 1;
const LEFT: u8 = 1 << 2;
const RIGHT: u8 = 1 << 3;
const FORTH: u8 = 1 << 4;
const UP: u8 = 1 << 5;

/// Moves `cell` on to a fork, a dead end or `exit`, and returns the moves made. The building must
/// have row masks.
pub fn follow(unvisited: &mut Cells, cell: &mut Cell, exit: Cell) -> usize {
    let mut moves = 0;
    while *cell != exit {
        let (row, column) = (*cell / WORD, *cell % WORD);
        let (rows, bit) = (&unvisited.words[..], 1 << column);
        let near = around(rows, row);
        let (below, back, here) = (near[0], near[LEVEL - 1], near[LEVEL]);
        let (forth, above) = (near[LEVEL + 1], near[2 * LEVEL]);
        let way = |open: u32, way: u8| if open & bit != 0 { way } else { 0 };
        let ways = way(below, DOWN)
            | way(back, BACK)
            | way(here << 1, LEFT)
            | way(here >> 1, RIGHT)
            | way(forth, FORTH)
            | way(above, UP);
        // A run within the row ends on a cell with an opening at its side or a wall after it.
        let ends = |ahead: u32| below | back | forth | above | !ahead;
        let (step, length) = match ways {
            DOWN => (-NEXT_LEVEL, across_rows(rows, row, bit, -NEXT_LEVEL, 1)),
            BACK => (-NEXT_ROW, across_rows(rows, row, bit, -NEXT_ROW, LEVEL)),
            LEFT => (-1, (ends(here << 1) << (31 - column)).leading_zeros()),
            RIGHT => (1, (ends(here >> 1) >> column).trailing_zeros()),
            FORTH => (NEXT_ROW, across_rows(rows, row, bit, NEXT_ROW, LEVEL)),
            UP => (NEXT_LEVEL, across_rows(rows, row, bit, NEXT_LEVEL, 1)),
            _fork_or_dead_end => break,
        };
        // A run that passes through the exit stops there. Steps are powers of two.
        let (gap, mut length) = (exit as isize - *cell as isize, length as isize);
        if gap & (step.abs() - 1) == 0 && (1..length).contains(&(gap / step)) {
            length = gap / step;
        }
        // Removing the last two cells seals the run off, so the others can stay as they are.
        *cell = cell.wrapping_add_signed(step * length);
        unvisited.remove(cell.wrapping_add_signed(-step));
        unvisited.remove(*cell);
        moves += length as usize;
    }
    moves
}

/// The rows from a level below `row` to a level above it, for one bounds check.
#[inline(always)]
fn around(rows: &[u32], row: usize) -> &[u32] {
    &rows[row - LEVEL..][..2 * LEVEL + 1]
}

/// The length of a run from `row` that keeps to the column of `bit`. The rows at its sides are
/// `side` words away.
#[inline(always)]
fn across_rows(rows: &[u32], mut row: usize, bit: u32, step: isize, side: usize) -> u32 {
    let ahead = step / WORD as isize;
    let mut length = 0;
    loop {
        row = row.wrapping_add_signed(ahead);
        length += 1;
        let near = around(rows, row);
        let ends =
            near[LEVEL - side] | near[LEVEL + side] | !near[LEVEL.wrapping_add_signed(ahead)];
        if ends & bit != 0 || near[LEVEL] & (bit << 1 | bit >> 1) != 0 {
            return length;
        }
    }
}
