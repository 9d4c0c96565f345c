//! A quick look for a route without detours.
//!
//! No route is shorter than the Manhattan distance, so one that only ever moves toward the exit is
//! a quickest one. Where walls are few, depth-first search finds it after about as many cells as
//! it is long, while breadth-first search would visit the whole building.

use super::unvisited::Unvisited;
use crate::Building;

/// A dive gives up after this many cells for each move of the route it hopes for,
const PATIENCE: usize = 8;
/// or after this many in all, which bounds its stack.
const MOST_CELLS: usize = 1 << 16;

/// Whether such a route turned up. `gaps` says how far the exit is along each axis.
pub fn finds_direct_route(building: &Building, gaps: [usize; 3]) -> bool {
    let mut unvisited = Unvisited::new(building);
    let forward = [0, 1, 2].map(|axis| {
        let sign = building.exit[axis].cmp(&building.start[axis]) as isize;
        sign * building.layout.strides[axis] as isize
    });
    let mut stack = vec![(unvisited.cell(building.start), gaps)];
    for _ in 0..MOST_CELLS.min(PATIENCE * gaps.iter().sum::<usize>()) {
        let Some((cell, gaps)) = stack.pop() else {
            break;
        };
        // The widest gap goes on the stack last, to be closed first. That keeps all three
        // directions available for as long as possible.
        let axes = match gaps {
            [0, 0, 0] => return true,
            [levels, rows, columns] if levels >= rows.max(columns) => [2, 1, 0],
            [_, rows, columns] if rows >= columns => [0, 2, 1],
            _ => [1, 0, 2],
        };
        for axis in axes {
            let next = cell.wrapping_add_signed(forward[axis]);
            if gaps[axis] > 0 && unvisited.take(next) {
                let mut gaps = gaps;
                gaps[axis] -= 1;
                stack.push((next, gaps));
            }
        }
    }
    false
}
