//! A quick look for a route without detours.
//!
//! No route is shorter than the Manhattan distance, so one that only ever moves toward the exit is
//! a quickest one. Where walls are few, depth-first search finds it after about as many cells as
//! it is long, while breadth-first search would visit the whole building.

use super::{Building, Cells};

/// Whether such a route turned up. `gaps` says how far the exit is along each axis.
/// Dead ends are taken out of `unvisited`.
pub fn finds_direct_route(
    building: &Building,
    unvisited: &mut Cells,
    mut gaps: [usize; 3],
) -> bool {
    let forward = [0, 1, 2].map(|axis| {
        let sign = building.exit[axis].cmp(&building.start[axis]) as isize;
        sign * unvisited.strides[axis] as isize
    });
    let [mut cell, exit] = [building.start, building.exit].map(|point| unvisited.cell(point));
    let mut axes_taken = Vec::with_capacity(128);
    let mut dead_ends = 0;
    // Where dead ends outnumber half the progress, walls are too many for a dive to succeed.
    while cell != exit && dead_ends <= 3 + axes_taken.len() / 2 {
        // Closing the widest gap first keeps all three directions available for longest.
        let (mut widest, mut axis) = (0, 0);
        for other in 0..3 {
            if gaps[other] > widest && unvisited.has(cell.wrapping_add_signed(forward[other])) {
                (widest, axis) = (gaps[other], other);
            }
        }
        if widest > 0 {
            axes_taken.push(axis as u8);
            gaps[axis] -= 1;
            cell = cell.wrapping_add_signed(forward[axis]);
            continue;
        }
        let Some(axis) = axes_taken.pop().map(usize::from) else {
            break;
        };
        unvisited.remove(cell);
        dead_ends += 1;
        gaps[axis] += 1;
        cell = cell.wrapping_add_signed(-forward[axis]);
    }
    cell == exit
}
