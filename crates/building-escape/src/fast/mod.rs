//! The fast solver. No one method suits every building, so it lets the frontier choose:
//!
//! | when | method |
//! | --- | --- |
//! | first | `dive`: head straight for the exit, which settles most roomy buildings |
//! | the frontier is one cell | `corridor`: follow it, a straight run at a time |
//! | the frontier is a few cells | breadth-first search, cell by cell |
//! | the frontier is wide | `sweep`: move all rows at once, from both ends |
//!
//! `corridor` and `sweep` need each row to be one word. Buildings with a side over 31 do without.

mod corridor;
mod dive;
mod sweep;

use grid_core::input::scan::Simd;

use crate::building::Building;
use crate::cells::{Cell, Cells};
use sweep::Outcome;

/// From this many cells on, a frontier is likely to keep growing, and sweeps pay.
const WIDE_FRONTIER: usize = 6;

/// The fewest minutes from the start to the exit, or `None` if there is no way out.
pub fn minutes_to_escape(building: &Building) -> Option<u64> {
    minutes_with_simd(building, Simd::detect())
}

/// Like [`minutes_to_escape`], with a chosen instruction set, so that tests can cover each.
pub fn minutes_with_simd(building: &Building, simd: Simd) -> Option<u64> {
    let open = &building.open;
    let gaps = [0, 1, 2].map(|axis| building.start[axis].abs_diff(building.exit[axis]));
    let manhattan = gaps.iter().sum();
    let mut unvisited = open.clone();
    if dive::finds_direct_route(building, &mut unvisited, gaps) {
        return Some(manhattan as u64);
    }
    unvisited.words.copy_from_slice(&open.words);
    search(building, unvisited, manhattan, simd)
}

/// Breadth-first search, with a shortcut for the thinnest and for the widest frontiers.
fn search(building: &Building, mut unvisited: Cells, manhattan: usize, simd: Simd) -> Option<u64> {
    let [start, exit] = [building.start, building.exit].map(|point| unvisited.cell(point));
    let row_masks = unvisited.has_row_masks();
    let mut may_sweep = row_masks;
    let (mut frontier, mut spare) = (vec![start], Vec::new());
    let mut minutes = 0;
    unvisited.remove(start);
    while !frontier.is_empty() {
        if let ([cell], true) = (&mut frontier[..], row_masks) {
            minutes += corridor::follow(&mut unvisited, cell, exit);
        }
        if !unvisited.has(exit) {
            return Some(minutes as u64);
        }
        // Every route is an even number of moves longer than the Manhattan distance.
        let odd_moves_left = (manhattan + minutes) % 2 == 1;
        if may_sweep && frontier.len() >= WIDE_FRONTIER && odd_moves_left {
            match sweep::meet(&unvisited, &frontier, exit, simd) {
                Outcome::Met(moves) => return Some((minutes + moves) as u64),
                Outcome::Trapped => return None,
                Outcome::TooSlow => may_sweep = false,
            }
        }
        take_neighbours(&mut unvisited, &frontier, &mut spare);
        std::mem::swap(&mut frontier, &mut spare);
        minutes += 1;
    }
    None
}

/// Takes the neighbours of `frontier` out of `unvisited`, and lists them in `next`.
fn take_neighbours(unvisited: &mut Cells, frontier: &[Cell], next: &mut Vec<Cell>) {
    let [level, row, _] = unvisited.strides.map(|stride| stride as isize);
    next.clear();
    for cell in frontier {
        for step in [-level, -row, -1, 1, row, level] {
            let neighbour = cell.wrapping_add_signed(step);
            if unvisited.has(neighbour) {
                unvisited.remove(neighbour);
                next.push(neighbour);
            }
        }
    }
}
