//! Searches in which moves differ in cost.

use super::buckets::Buckets;
use super::lengths::Lengths;
use super::{Engine, Rules, Search};
use crate::{space, Space};

/// Dijkstra's search: each move comes with its cost, which may be 0.
///
/// Takes four bytes a state besides the frontier, and eight more if distances pass 2^32. Moves that
/// cost up to about a thousand take constant time, and dearer ones go through a binary heap.
/// Where a cost belongs to the cell that is entered, [`Grid::dijkstra`](crate::Grid::dijkstra) is quicker.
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
    let mut rules = Weighted {
        space,
        moves,
        best: Lengths::new(space),
        queue: Buckets::default(),
    };
    for (start, cost) in starts {
        let start = space::index(space, start);
        if rules.best.lower(start, rules.queue.after(cost)) {
            rules.queue.push(cost, start as u32);
        }
    }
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

struct Weighted<S, F> {
    space: S,
    moves: F,
    /// The least distance found so far to each state.
    best: Lengths,
    queue: Buckets,
}

impl<S: Space, I, F> Engine<S::State> for Weighted<S, F>
where
    F: FnMut(S::State, u64) -> I,
    I: IntoIterator<Item = (S::State, u64)>,
{
    /// Of the states at one distance the newest goes first, so free moves lead straight on.
    #[inline(never)]
    fn run(
        &mut self,
        mut stop: impl FnMut(S::State, u64) -> bool,
        mut link: impl FnMut(S::State, usize),
    ) -> Option<(S::State, u64)> {
        let (space, best, queue) = (self.space, &mut self.best, &mut self.queue);
        loop {
            let index = queue.pop(best)?;
            let (from, distance) = (space.state_at(index), queue.distance);
            if stop(from, distance) {
                queue.push(0, index as u32);
                return Some((from, distance));
            }
            for (to, cost) in (self.moves)(from, distance) {
                let to = space::index(space, to);
                if best.lower(to, queue.after(cost)) {
                    link(from, to);
                    queue.push(cost, to as u32);
                }
            }
        }
    }

    fn starts(&mut self) -> Vec<(S::State, u64)> {
        let start = |(index, cost)| (self.space.state_at(index), cost);
        self.best.iter().map(start).collect()
    }

    fn each_move(&mut self, from: S::State, distance: u64, mut visit: impl FnMut(S::State, u64)) {
        (self.moves)(from, distance)
            .into_iter()
            .for_each(|(to, cost)| visit(to, cost));
    }

    fn lengths(
        mut self,
        _: impl Space<State = S::State>,
        link: impl FnMut(S::State, usize),
    ) -> Lengths {
        self.run(|_, _| false, link);
        self.best
    }
}
