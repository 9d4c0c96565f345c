//! Breadth-first search, in which every move costs 1.

use std::mem;

use super::table::Table;
use super::{Engine, Rules, Search};
use crate::{space, Space};

/// Breadth-first search over your own states: every move costs 1.
///
/// `moves` lists the states one move from a state. Takes O(states + moves) time and one byte a
/// state, besides the frontier. Among shortest routes it finds the one that takes the earliest
/// start and then the earliest moves.
///
/// # Panics
/// If a start is outside `space`, or `space` has more than 2^32 - 2 states.
///
/// ```
/// use grid_core::{bfs, Faces, Grid};
///
/// // A state is (position, walls broken so far), and one wall may be broken.
/// let maze = &Grid::from_vec([1, 5], ".#.#.".chars().collect()).unwrap();
/// let distances = bfs((maze.shape(), 2), [([0, 0], 0)], |(at, broken)| {
///     maze.neighbours(at, Faces).filter_map(move |to| {
///         let broken = broken + usize::from(maze[to] == '#');
///         (broken < 2).then_some((to, broken))
///     })
/// })
/// .distances();
/// assert_eq!(distances.to(([0, 2], 1)), Some(2));
/// assert_eq!(distances.to(([0, 4], 1)), None);
/// ```
#[track_caller]
pub fn bfs<S: Space, I: IntoIterator<Item = S::State>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    timed_bfs(space, starts, move |from, _| moves(from))
}

/// Like [`bfs`], and `moves` also hears the distance of the state, which is the time so far.
///
/// A state is still entered only once, at its earliest time. That is right for a hazard that
/// spreads, where coming later never helps. For one that recurs, put the phase into the state too.
///
/// ```
/// // Stone `n` of a ford is flooded from second `floods[n]` on. A jump goes one or two stones.
/// let floods = [9, 9, 1, 9, 9];
/// let search = grid_core::timed_bfs(5, [0], |stone, second| {
///     [stone + 1, stone + 2].into_iter().filter(move |&to| to < 5 && second + 1 < floods[to])
/// });
/// assert_eq!(search.route_to(|stone| stone == 4).unwrap().states, [0, 1, 3, 4]);
/// ```
#[track_caller]
pub fn timed_bfs<S: Space, I: IntoIterator<Item = S::State>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: impl FnMut(S::State, u64) -> I,
) -> Search<S, impl Rules<S::State>> {
    let mut reached = Table::new(space, false);
    let is_new = |&start: &_| !mem::replace(reached.entry(space::index(space, start)), true);
    let layer = starts.into_iter().filter(is_new).collect();
    let rules = UnitCost {
        space,
        moves,
        reached,
        distance: 0,
        layer,
    };
    Search { space, rules }
}

struct UnitCost<S: Space, F> {
    space: S,
    moves: F,
    reached: Table<bool>,
    distance: u64,
    layer: Vec<S::State>,
}

impl<S: Space, I, F> Engine<S::State> for UnitCost<S, F>
where
    F: FnMut(S::State, u64) -> I,
    I: IntoIterator<Item = S::State>,
{
    /// As a function of its own, it tells the compiler that its buffers do not overlap.
    #[inline(never)]
    fn run(
        &mut self,
        mut stop: impl FnMut(S::State, u64) -> bool,
        mut link: impl FnMut(S::State, usize),
    ) -> Option<(S::State, u64)> {
        let (space, reached, mut next) = (self.space, &mut self.reached, Vec::new());
        while !self.layer.is_empty() {
            let distance = self.distance;
            for &from in &self.layer {
                if stop(from, distance) {
                    return Some((from, distance));
                }
                // Unlike a `for` loop, `for_each` lets the directions be unrolled.
                (self.moves)(from, distance).into_iter().for_each(
                    #[inline(always)]
                    |to| {
                        let index = space::index(space, to);
                        let reached = reached.entry(index);
                        if !*reached {
                            *reached = true;
                            link(from, index);
                            next.push(to);
                        }
                    },
                );
            }
            self.layer.clear();
            mem::swap(&mut self.layer, &mut next);
            self.distance += 1;
        }
        None
    }

    fn starts(&mut self) -> Vec<(S::State, u64)> {
        self.layer.iter().map(|&start| (start, 0)).collect()
    }

    fn each_move(&mut self, from: S::State, distance: u64, mut visit: impl FnMut(S::State, u64)) {
        (self.moves)(from, distance)
            .into_iter()
            .for_each(|to| visit(to, 1));
    }
}
