//! Breadth-first search over the cells of a grid.
//!
//! Walls come at random, so a branch on each neighbour would often be mispredicted. Instead every
//! neighbour is written to the end of the next layer, which grows only if that cell is new.

use std::collections::BTreeMap;
use std::mem;

use super::{check_count, Route, Rules, Search};
use crate::neighbours::{step, wrap_around};
use crate::{space, Grid, Moves, Neighbours, Space};

/// A cell's byte is one of these, or else the direction of the move that entered it.
const UNREACHED: u8 = u8::MAX;
const WALL: u8 = UNREACHED - 1;
const START: u8 = UNREACHED - 2;
/// Entered in a direction too high for the byte.
const HIGH: u8 = UNREACHED - 3;

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over cells, entering only those that are open.
    ///
    /// `is_open` is asked once about every cell. A start counts as reached even if it is not open.
    /// Time, memory and panics are those of [`bfs`](crate::bfs), but
    /// [`route_to`](Search::route_to) takes no more memory.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// // How long until two fires have burnt all the trees that they can?
    /// let forest = Grid::from_vec([1, 8], "*TTT*T.T".chars().collect()).unwrap();
    /// let fires = forest.find_all(|&cell| cell == '*');
    /// let minutes = forest.bfs(fires, Faces, |&cell| cell == 'T').distances();
    /// assert_eq!(minutes.max(), Some(2));
    /// assert_eq!(minutes.to([0, 7]), None);
    /// ```
    #[track_caller]
    pub fn bfs<'a>(
        &'a self,
        starts: impl IntoIterator<Item = [usize; N]>,
        moves: impl Moves<N> + 'a,
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Search<[usize; N], impl Rules<[usize; N]> + 'a> {
        let space = self.shape();
        check_count(space, self.cells().len());
        let first_byte = |cell| if is_open(cell) { UNREACHED } else { WALL };
        let mut entered: Vec<_> = self.cells().iter().map(first_byte).collect();
        let mut layer = Vec::new();
        for start in starts {
            let index = space::index(space, start);
            if mem::replace(&mut entered[index], START) != START {
                layer.push(index as u32);
            }
        }
        let rules = Cells {
            shape: space,
            moves,
            entered,
            high_directions: BTreeMap::new(),
            distance: 0,
            layer,
            next: Vec::new(),
        };
        Search { space, rules }
    }
}

struct Cells<M, const N: usize> {
    shape: [usize; N],
    moves: M,
    entered: Vec<u8>,
    high_directions: BTreeMap<usize, usize>,
    distance: u64,
    /// The numbers of the cells at `distance`, and of those found beyond them.
    layer: Vec<u32>,
    next: Vec<u32>,
}

impl<M: Moves<N>, const N: usize> Rules<[usize; N]> for Cells<M, N> {
    /// Unlike a `for` loop, `for_each` lets the directions be unrolled. Unless a move wraps around,
    /// its `gap` is then the same for all cells, so the look at a neighbour need not wait for the
    /// division that gives `from`.
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut([usize; N]) -> bool,
        link: &mut impl FnMut([usize; N], usize),
    ) -> Option<[usize; N]> {
        let (shape, moves, entered) = (self.shape, self.moves, &mut self.entered[..]);
        let mut count = self.next.len();
        let most = self.layer.len().saturating_mul(moves.directions());
        self.next.resize(count + most.min(entered.len()), 0);
        let next = &mut self.next[..];
        for from_index in self.layer.drain(..) {
            let from = shape.state_at(from_index as usize);
            if is_goal(from) {
                return Some(from);
            }
            (0..moves.directions()).for_each(
                #[inline(always)]
                |direction| {
                    let Some(to) = step(shape, from, moves, direction) else {
                        return;
                    };
                    let along = |axis: usize| to[axis] as isize - from[axis] as isize;
                    let gap = (0..N).fold(0, |gap, axis| gap * shape[axis] as isize + along(axis));
                    let to_index = (from_index as isize + gap) as usize;
                    let is_new = entered[to_index] == UNREACHED;
                    let way = direction.min(HIGH.into()) as u8;
                    entered[to_index] ^= u8::from(is_new) * (UNREACHED ^ way);
                    next[count] = to_index as u32;
                    count += usize::from(is_new);
                    if is_new {
                        link(from, to_index);
                        if way == HIGH {
                            self.high_directions.insert(to_index, direction);
                        }
                    }
                },
            );
        }
        self.next.truncate(count);
        None
    }

    fn advance(&mut self) -> bool {
        mem::swap(&mut self.layer, &mut self.next);
        self.distance += 1;
        !self.layer.is_empty()
    }

    fn distance(&self) -> u64 {
        self.distance
    }

    fn starts(&mut self) -> Vec<([usize; N], u64)> {
        let cells = self
            .layer
            .iter()
            .map(|&start| self.shape.state_at(start as usize));
        cells.map(|start| (start, 0)).collect()
    }

    fn each_move(&mut self, from: [usize; N], _: u64, mut visit: impl FnMut([usize; N], u64)) {
        Neighbours::new(self.shape, from, self.moves)
            .filter(|&to| self.entered[space::index(self.shape, to)] != WALL)
            .for_each(|to| visit(to, 1));
    }

    fn route(mut self, is_goal: impl FnMut([usize; N]) -> bool) -> Option<Route<[usize; N]>> {
        let mut at = self.run(is_goal, |_, _| {})?;
        let (mut states, distance) = (vec![at], self.distance);
        for _ in 0..distance {
            let index = space::index(self.shape, at);
            let offset = self.moves.offset(match self.entered[index] {
                HIGH => self.high_directions[&index],
                direction => direction.into(),
            });
            for axis in 0..N {
                at[axis] = wrap_around(at[axis], -(offset[axis] as i128), self.shape[axis]);
            }
            states.push(at);
        }
        states.reverse();
        Some(Route { states, distance })
    }
}
