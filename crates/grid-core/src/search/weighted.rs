//! Searches in which moves differ in cost.

use super::distances::Lengths;
use super::radix_heap::RadixHeap;
use super::table::Table;
use super::{Rules, Search};
use crate::{space, Space};

/// Dijkstra's search: each move comes with its cost, which may be 0.
///
/// Takes O(states + moves) time, since its queue sorts by the digits of a distance and not by
/// comparison, and eight bytes a state, besides the frontier.
///
/// # Panics
/// As [`bfs`](crate::bfs) does, and on coming to a state whose distance is 2^64 - 2 or more.
/// Costs never wrap around.
///
/// ```
/// use grid_core::{dijkstra, Faces, Grid};
///
/// // Entering a cell costs its toll.
/// let tolls = Grid::from_vec([2, 3], vec![0, 9, 1, 1, 2, 1]).unwrap();
/// let search = dijkstra(tolls.shape(), [[0, 0]], |at| {
///     tolls.neighbours(at, Faces).map(|to| (to, tolls[to]))
/// });
/// let route = search.route_to(|at| at == [0, 2]).unwrap();
/// assert_eq!(route.distance, 5);
/// assert_eq!(route.states, [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]);
/// ```
#[track_caller]
pub fn dijkstra<S: Space, I: IntoIterator<Item = (S::State, u64)>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    let starts = starts.into_iter().map(|start| (start, 0));
    timed_dijkstra(space, starts, move |from, _| moves(from))
}

/// Like [`dijkstra`], but each start comes with its cost, and `moves` also hears the distance of
/// the state, which is the time so far.
///
/// A state is still expanded only once, at its least distance. So leaving later must never mean
/// arriving earlier: make any wait part of the move's cost.
///
/// ```
/// // One walker is at stop 0 at minute 3, another at stop 1 at minute 25. A bus leaves each stop
/// // every ten minutes, and takes four to reach the next.
/// let search = grid_core::timed_dijkstra(3, [(0, 3), (1, 25)], |stop, minute| {
///     [(stop + 1, minute.next_multiple_of(10) - minute + 4)]
/// });
/// assert_eq!(search.distance_to(|stop| stop == 2), Some(24));
/// ```
#[track_caller]
pub fn timed_dijkstra<S: Space, I: IntoIterator<Item = (S::State, u64)>>(
    space: S,
    starts: impl IntoIterator<Item = (S::State, u64)>,
    moves: impl FnMut(S::State, u64) -> I,
) -> Search<S, impl Rules<S::State>> {
    let mut best = Table::new(space, UNREACHED);
    let mut heap = RadixHeap::new();
    for (start, cost) in starts {
        let cost = cost.min(OVERFLOWED);
        let best = best.entry(space::index(space, start));
        if cost < *best {
            *best = cost;
            heap.push(cost, start);
        }
    }
    let rules = Weighted {
        space,
        moves,
        best,
        heap,
        batch: Vec::new(),
        is_done: false,
    };
    Search { space, rules }
}

/// 0-1 search: a move costs 1 if it comes with `true`, and nothing if it comes with `false`.
///
/// Time, memory and panics are those of [`dijkstra`].
///
/// ```
/// use grid_core::{bfs01, Faces, Grid};
///
/// // Walking is free; breaking a wall costs 1.
/// let maze = Grid::from_vec([2, 4], ".##..#..".chars().collect()).unwrap();
/// let search = bfs01(maze.shape(), [[0, 0]], |at| {
///     maze.neighbours(at, Faces).map(|to| (to, maze[to] == '#'))
/// });
/// assert_eq!(search.distance_to(|at| at == [0, 3]), Some(1));
/// ```
#[track_caller]
pub fn bfs01<S: Space, I: IntoIterator<Item = (S::State, bool)>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    mut moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    dijkstra(space, starts, move |from| {
        moves(from)
            .into_iter()
            .map(|(to, costs)| (to, costs.into()))
    })
}

pub(super) const UNREACHED: u64 = u64::MAX;
/// Sums stop here. That is harmless on a detour, so only coming to such a state is an error.
pub(super) const OVERFLOWED: u64 = u64::MAX - 1;

struct Weighted<S: Space, F> {
    space: S,
    moves: F,
    /// The least distance found so far to each state.
    best: Table<u64>,
    heap: RadixHeap<S::State>,
    /// The states being expanded. It is kept between layers for its capacity.
    batch: Vec<S::State>,
    is_done: bool,
}

impl<S: Space, I, F> Rules<S::State> for Weighted<S, F>
where
    F: FnMut(S::State, u64) -> I,
    I: IntoIterator<Item = (S::State, u64)>,
{
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut(S::State) -> bool,
        link: &mut impl FnMut(S::State, usize),
    ) -> Option<S::State> {
        let (space, best, distance) = (self.space, &mut self.best, self.heap.distance());
        // Moves that cost nothing refill the layer.
        while self.heap.take_layer(&mut self.batch) {
            for &from in &self.batch {
                if *best.entry(space::index(space, from)) < distance {
                    continue;
                }
                assert!(distance < OVERFLOWED, "a distance overflows a u64");
                if is_goal(from) {
                    return Some(from);
                }
                for (to, cost) in (self.moves)(from, distance) {
                    let to_index = space::index(space, to);
                    let total = distance + cost.min(OVERFLOWED - distance);
                    let best = best.entry(to_index);
                    if total < *best {
                        *best = total;
                        link(from, to_index);
                        self.heap.push(total, to);
                    }
                }
            }
        }
        self.is_done = self.heap.advance().is_none();
        None
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn distance(&self) -> u64 {
        self.heap.distance()
    }

    fn trace(
        self,
        is_goal: impl FnMut(S::State) -> bool,
        visit: impl FnMut(S::State, S::State),
    ) -> Option<(S::State, u64)> {
        super::routes::trace(self.space, self, is_goal, visit)
    }

    fn starts(&mut self) -> Vec<(S::State, u64)> {
        let mut starts = Vec::new();
        loop {
            let distance = self.heap.distance();
            self.heap.take_layer(&mut self.batch);
            starts.extend(self.batch.iter().map(|&start| (start, distance)));
            if self.heap.advance().is_none() {
                return starts;
            }
        }
    }

    fn each_move(&mut self, from: S::State, distance: u64, mut visit: impl FnMut(S::State, u64)) {
        (self.moves)(from, distance)
            .into_iter()
            .for_each(|(to, cost)| visit(to, cost));
    }

    fn into_lengths(
        mut self,
        _: impl Space<State = S::State>,
        mut link: impl FnMut(S::State, usize),
    ) -> Lengths {
        self.run(|_| false, &mut link);
        Lengths::Wide(self.best)
    }
}
