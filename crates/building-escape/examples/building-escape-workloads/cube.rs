//! A cubic building, with a plain solver that shares no code with the solution.

use std::collections::VecDeque;
use std::iter;

use fastrand::Rng;
use itertools::{iproduct, Itertools};

pub const UNREACHED: u32 = u32::MAX;

/// Cells are numbered in reading order.
pub struct Cube {
    pub side: usize,
    pub cells: Vec<u8>,
    pub start: usize,
    pub exit: usize,
}

impl Cube {
    /// With the start and the exit in opposite corners.
    pub fn random(rng: &mut Rng, side: usize, wall_percent: u32) -> Self {
        let cell = |_| {
            if rng.u32(..100) < wall_percent {
                b'#'
            } else {
                b'.'
            }
        };
        let mut cells = (0..side.pow(3)).map(cell).collect_vec();
        let (start, exit) = (0, cells.len() - 1);
        (cells[start], cells[exit]) = (b'.', b'.');
        Self {
            side,
            cells,
            start,
            exit,
        }
    }

    fn index(&self, point: [usize; 3]) -> usize {
        point.iter().fold(0, |index, at| index * self.side + at)
    }

    /// The minutes from the start to every cell.
    pub fn minutes(&self) -> Vec<u32> {
        let mut minutes = vec![UNREACHED; self.cells.len()];
        minutes[self.start] = 0;
        let mut queue = VecDeque::from([self.start]);
        let side = self.side;
        while let Some(here) = queue.pop_front() {
            let point = [here / side / side, here / side % side, here % side];
            for (along, stride) in iter::zip(point, [side * side, side, 1]) {
                let back = (along > 0).then(|| here - stride);
                let forth = (along + 1 < side).then(|| here + stride);
                for next in back.into_iter().chain(forth) {
                    if self.cells[next] != b'#' && minutes[next] == UNREACHED {
                        minutes[next] = minutes[here] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
        minutes
    }

    /// The cells with `S` and `E`, seen from a random one of the cube's 48 sides and mirrors.
    pub fn turned(mut self, rng: &mut Rng) -> Vec<u8> {
        (self.cells[self.start], self.cells[self.exit]) = (b'S', b'E');
        let mut axes = [0, 1, 2].map(|axis| (axis, rng.bool()));
        rng.shuffle(&mut axes);
        let turn = |point: [usize; 3]| {
            axes.map(|(axis, flips)| {
                if flips {
                    self.side - 1 - point[axis]
                } else {
                    point[axis]
                }
            })
        };
        let cells = points(self.side).map(|point| self.cells[self.index(turn(point))]);
        cells.collect()
    }
}

/// Every point of a cube, in reading order.
pub fn points(side: usize) -> impl Iterator<Item = [usize; 3]> {
    iproduct!(0..side, 0..side, 0..side).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cube_turns_in_48_ways() {
        let rng = &mut Rng::with_seed(1);
        let lopsided = || Cube::random(&mut Rng::with_seed(2), 4, 50);
        let turns = (0..1000).map(|_| lopsided().turned(rng));
        assert_eq!(turns.unique().count(), 48);
    }
}
