//! Walking on while there is only one way to go.
//!
//! A frontier of one cell with one unvisited neighbour becomes that neighbour a minute later, so
//! it needs no queue. On a straight run, each step only has to check that no side opens.

use super::unvisited::{Cell, Unvisited};
use crate::building::WORD;

/// Visits cells from `cell` up to a fork, a dead end or `exit`, and returns the moves made.
/// Each row must be one word.
pub fn follow(unvisited: &mut Unvisited, cell: &mut Cell, exit: Cell) -> usize {
    let steps = unvisited.moves();
    let level = unvisited.margin;
    let mut moves = 0;
    while unvisited.has(exit) {
        let is_way = |step: &isize| unvisited.has(cell.wrapping_add_signed(*step));
        let mut ways = steps.into_iter().filter(is_way);
        let (Some(step), None) = (ways.next(), ways.next()) else {
            break;
        };
        let rows = &mut unvisited.words[..];
        let mut length = match step.unsigned_abs() {
            1 => along_row(rows, *cell, step, level),
            WORD => across_rows(rows, *cell, step, level),
            _ => across_rows(rows, *cell, step, 1),
        };
        if !unvisited.has(exit) {
            // The run has passed through the exit.
            length = exit.abs_diff(*cell) / step.unsigned_abs();
        }
        *cell = cell.wrapping_add_signed(step * length as isize);
        moves += length;
    }
    moves
}

/// Visits a whole run within the row of `from` at once, and returns its length.
fn along_row(rows: &mut [u32], from: Cell, step: isize, level: usize) -> usize {
    let (row, column) = (from / WORD, from % WORD);
    let openings = rows[row - 1] | rows[row + 1] | rows[row - level] | rows[row + level];
    // The run ends on a cell with an opening at its side, or with a wall after it.
    let (length, lowest) = if step > 0 {
        let ends = openings | !(rows[row] >> 1);
        ((ends >> column).trailing_zeros() as usize, column + 1)
    } else {
        let ends = openings | !(rows[row] << 1);
        let length = (ends << (WORD - 1 - column)).leading_zeros() as usize;
        (length, column - length)
    };
    rows[row] &= !(((1 << length) - 1) << lowest);
    length
}

/// Visits a run that keeps to the column of `from`, and returns its length. The rows at its sides
/// are `side` words away.
fn across_rows(rows: &mut [u32], from: Cell, step: isize, side: usize) -> usize {
    let (mut row, bit) = (from / WORD, 1 << (from % WORD));
    let (ahead, beside) = (step / WORD as isize, bit << 1 | bit >> 1);
    let mut length = 0;
    loop {
        row = row.wrapping_add_signed(ahead);
        if rows[row] & bit == 0 {
            return length;
        }
        rows[row] ^= bit;
        length += 1;
        if (rows[row - side] | rows[row + side]) & bit | rows[row] & beside != 0 {
            return length;
        }
    }
}
