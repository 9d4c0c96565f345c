//! Breadth-first search over the cells of a grid.
//!
//! Walls come at random, so a branch on each neighbour would often be mispredicted. Instead every
//! neighbour is written to the end of the next layer, which grows only if that cell is new.
//! A corridor is the exception: it is followed without any layers.

use std::mem;

use super::{check_count, Rules, Search};
use crate::neighbours::{step, wrap_around};
use crate::space::{self, number};
use crate::{Grid, Moves, Neighbours, Space};

/// A cell's byte is one of these, or else 1 more than the direction of the move that entered it.
const UNREACHED: u8 = 0;
const WALL: u8 = 255;
const START: u8 = 254;
/// Entered in a direction too high for the byte.
const HIGH: u8 = 253;

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over cells, entering only those that are open.
    ///
    /// A start counts as reached even if it is not open. Time, memory and panics are those of
    /// [`bfs`](crate::bfs), but [`route_to`](Search::route_to) takes no more memory.
    ///
    /// **Each call asks `is_open` once about every cell of the grid.** For many searches that each
    /// reach a few cells, call [`bfs`](crate::bfs) with `grid.shape()` instead: it sets up nothing.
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
        let starts = starts.into_iter().map(|at| space::index(space, at) as u32);
        let is_new = |&at: &u32| mem::replace(&mut entered[at as usize], START) != START;
        let rules = Cells {
            shape: space,
            moves,
            layer: starts.filter(is_new).collect(),
            entered,
            high: Vec::new(),
            distance: 0,
            next: Vec::new(),
        };
        Search { space, rules }
    }
}

struct Cells<M, const N: usize> {
    shape: [usize; N],
    moves: M,
    /// The numbers of the cells at `distance` or, once those are expanded, one move further.
    layer: Vec<u32>,
    entered: Vec<u8>,
    /// The cells whose byte is `HIGH` with their directions, in the order they were entered.
    high: Vec<(usize, usize)>,
    distance: u64,
    /// Room to gather the next layer in.
    next: Vec<u32>,
}

impl<M: Moves<N>, const N: usize> Cells<M, N> {
    /// Goes on until a goal comes up, and returns it.
    fn search(&mut self, mut is_goal: impl FnMut([usize; N]) -> bool) -> Option<[usize; N]> {
        loop {
            let goal = self.follow(&mut is_goal);
            let goal = goal.or_else(|| self.expand(&mut is_goal, |_, _| {}));
            if goal.is_some() || self.layer.is_empty() {
                return goal;
            }
        }
    }

    /// Replaces the layer with the next, unless it holds a goal.
    ///
    /// Unlike a `for` loop, `for_each` lets the directions be unrolled. Unless a move wraps around,
    /// its `gap` is then the same for all cells, so the look at a neighbour need not wait for the
    /// division that gives `from`. Checking the two indices would cost a tenth of the time. They
    /// are in range as a start is never new, and as each look before this one found at most one cell.
    #[inline(never)]
    fn expand(
        &mut self,
        mut is_goal: impl FnMut([usize; N]) -> bool,
        mut link: impl FnMut([usize; N], usize),
    ) -> Option<[usize; N]> {
        let (shape, moves, entered) = (self.shape, self.moves, &mut self.entered[..]);
        let directions = moves.directions();
        let most = self.layer.len().saturating_mul(directions);
        let room = most.min(entered.len()).max(self.next.len());
        self.next.resize(room, 0);
        let (next, mut count) = (&mut self.next[..], 0);
        for here in self.layer.drain(..) {
            let from = shape.state_at(here as usize);
            if is_goal(from) {
                return Some(from);
            }
            (0..directions).for_each(
                #[inline(always)]
                |direction| {
                    let Some(to) = step(shape, from, moves, direction) else {
                        return;
                    };
                    let gap = number(shape, to).wrapping_sub(number(shape, from));
                    let index = gap.wrapping_add(here as usize);
                    // SAFETY: `step` keeps inside the grid; `count` is below both bounds on `next`.
                    let (byte, slot) = unsafe {
                        (
                            entered.get_unchecked_mut(index),
                            next.get_unchecked_mut(count),
                        )
                    };
                    let is_new = *byte == UNREACHED;
                    let way = (direction + 1).min(HIGH.into()) as u8;
                    *byte |= u8::from(is_new) * way;
                    *slot = index as u32;
                    count += usize::from(is_new);
                    if is_new {
                        link(from, index);
                    }
                    if is_new && way == HIGH {
                        self.high.push((index, direction));
                    }
                },
            );
        }
        self.layer.extend(&next[..count]);
        self.distance += 1;
        None
    }

    /// While the layer is one cell with one way on, goes that way, unless it comes to a goal.
    #[inline(never)]
    fn follow(&mut self, mut is_goal: impl FnMut([usize; N]) -> bool) -> Option<[usize; N]> {
        let (shape, moves, entered) = (self.shape, self.moves, &mut self.entered[..]);
        let [here] = &mut self.layer[..] else {
            return None;
        };
        let mut at = shape.state_at(*here as usize);
        loop {
            let is_new = |&to: &_| entered[number(shape, to)] == UNREACHED;
            let mut ahead = None;
            for direction in 0..moves.directions() {
                match step(shape, at, moves, direction).filter(is_new) {
                    Some(_) if ahead.is_some() => return None,
                    Some(to) => ahead = Some((direction + 1, to)),
                    None => {}
                }
            }
            let (way, to) = ahead.filter(|&(way, _)| way < HIGH.into())?;
            if is_goal(at) {
                return Some(at);
            }
            (at, *here) = (to, number(shape, to) as u32);
            entered[*here as usize] = way as u8;
            self.distance += 1;
        }
    }
}

impl<M: Moves<N>, const N: usize> Rules<[usize; N]> for Cells<M, N> {
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut([usize; N]) -> bool,
        link: &mut impl FnMut([usize; N], usize),
    ) -> Option<[usize; N]> {
        self.expand(is_goal, link)
    }

    fn is_done(&self) -> bool {
        self.layer.is_empty()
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
            .filter(|&to| self.entered[number(self.shape, to)] != WALL)
            .for_each(|to| visit(to, 1));
    }

    fn distance_to(mut self, is_goal: impl FnMut([usize; N]) -> bool) -> Option<u64> {
        self.search(is_goal).map(|_| self.distance)
    }

    /// The inner loop takes a straight run, in which a step need not wait to learn its direction.
    fn trace(
        mut self,
        is_goal: impl FnMut([usize; N]) -> bool,
        mut visit: impl FnMut([usize; N], [usize; N]),
    ) -> Option<([usize; N], u64)> {
        let mut at = self.search(is_goal)?;
        let (shape, moves, mut high) = (self.shape, self.moves, self.high.iter());
        loop {
            let way = self.entered[number(shape, at)];
            let offset = moves.offset(match way {
                START => return Some((at, self.distance)),
                HIGH => high.rfind(|cell| cell.0 == number(shape, at))?.1,
                _ => usize::from(way - 1),
            });
            loop {
                let to = at;
                at = std::array::from_fn(|axis| match moves.wraps()[axis] {
                    true => wrap_around(to[axis], -(offset[axis] as i128), shape[axis]),
                    false => to[axis].wrapping_sub(offset[axis] as usize),
                });
                visit(at, to);
                if way == HIGH || self.entered[number(shape, at)] != way {
                    break;
                }
            }
        }
    }
}
