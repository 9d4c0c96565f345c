//! Shortest-route searches. One loop serves all three: only the queue differs.

mod bfs;
mod dijkstra;
mod distances;
mod queue;
mod routes;

pub use bfs::{bfs, bfs01};
pub use dijkstra::dijkstra;
pub use distances::Distances;
pub use routes::{Route, Routes};

use crate::space::{self, Space};
use distances::Distance;
use queue::Queue;

/// The moves of a [`Search`] and their costs.
///
/// Only this crate implements it. Name it to return a search from a function:
///
/// ```
/// use grid_core::{Faces, Grid, Rules, Search};
///
/// fn walk(maze: &Grid<char, 2>) -> Search<[usize; 2], impl Rules<[usize; 2]> + '_> {
///     maze.bfs([[0, 0]], Faces, |&cell| cell != '#')
/// }
/// assert_eq!(walk(&Grid::filled([2, 3], '.')).distances().max(), Some(3));
/// ```
pub trait Rules<State> {
    #[doc(hidden)]
    type Queue: Queue<State>;

    /// Whether a state can be reached more cheaply after it has been queued.
    #[doc(hidden)]
    const WEIGHTED: bool;

    /// Calls `visit` with the target and the cost of each move.
    #[doc(hidden)]
    fn for_each_move(&mut self, from: State, visit: impl FnMut(State, u64));
}

/// A search that is ready to run: ask it one question.
///
/// [`Grid::bfs`](crate::Grid::bfs), [`bfs`], [`bfs01`] and [`dijkstra`] each make one. A
/// *distance* is the least total cost from any start. The search keeps one array entry for each
/// state of its [`Space`], expands each state at most once, and does not recurse.
///
/// # Panics
/// Every question panics if a move leads outside the space.
///
/// ```
/// use grid_core::{Faces, Grid};
///
/// let maze = Grid::from_vec([2, 3], "S#E...".chars().collect()).unwrap();
/// let search = || maze.bfs([[0, 0]], Faces, |&cell| cell != '#');
///
/// assert_eq!(search().distance_to(|at| maze[at] == 'E'), Some(4));
/// assert_eq!(search().distances().to([0, 1]), None);
/// let route = search().route_to(|at| at == [1, 1]).unwrap();
/// assert_eq!(route.states, [[0, 0], [1, 0], [1, 1]]);
/// ```
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<S: Space, R: Rules<S::State>> {
    space: S,
    rules: R,
    queue: R::Queue,
    /// The least distance found so far to each state.
    best: Vec<<R::Queue as Queue<S::State>>::Distance>,
}

/// States are numbered in 32 bits, which halves the tables.
const MAX_STATES: usize = u32::MAX as usize - 1;

impl<S: Space, R: Rules<S::State>> Search<S, R> {
    #[track_caller]
    fn new(space: S, starts: impl IntoIterator<Item = S::State>, rules: R) -> Self {
        let count = space::count(space);
        assert!(
            count <= MAX_STATES,
            "{space:?} has {count} states; a search takes at most {MAX_STATES}"
        );
        let mut best = vec![Distance::UNREACHED; count];
        let mut queue = R::Queue::new();
        for start in starts {
            let known = &mut best[space::index(space, start)];
            if *known == Distance::UNREACHED {
                *known = queue.distance();
                queue.push(start, 0);
            }
        }
        Self {
            space,
            rules,
            queue,
            best,
        }
    }

    /// The distance to the nearest goal, or `None` if none can be reached. Stops at that goal.
    ///
    /// ```
    /// // From 5 to 17, by doubling or by adding or subtracting one.
    /// let moves = |n: usize| [2 * n, n + 1, n.saturating_sub(1)].into_iter().filter(|&n| n < 100);
    /// assert_eq!(grid_core::bfs(100, [5], moves).distance_to(|n| n == 17), Some(4));
    /// ```
    pub fn distance_to(mut self, is_goal: impl FnMut(S::State) -> bool) -> Option<u64> {
        self.run(is_goal, |_, _| {})?;
        Some(self.queue.distance().into())
    }

    /// A shortest route to the nearest goal, or `None` if none can be reached. Stops at that goal.
    ///
    /// Takes four more bytes a state than [`distance_to`](Self::distance_to).
    ///
    /// ```
    /// # use grid_core::{Grid, Knight};
    /// let board = Grid::filled([8, 8], ());
    /// let route = board.bfs([[0, 0]], Knight, |_| true).route_to(|at| at == [2, 4]).unwrap();
    /// assert_eq!(route.states, [[0, 0], [1, 2], [2, 4]]);
    /// assert_eq!(route.distance, 2);
    /// ```
    pub fn route_to(self, is_goal: impl FnMut(S::State) -> bool) -> Option<Route<S::State>> {
        let (goal, routes) = self.run_with_routes(is_goal);
        routes.to(goal?)
    }

    /// The distance to every state.
    pub fn distances(mut self) -> Distances<S> {
        self.run(|_| false, |_, _| {});
        Distances::new(self.space, self.best)
    }

    /// A shortest route to every state.
    pub fn routes(self) -> Routes<S> {
        self.run_with_routes(|_| false).1
    }

    /// The frontier as it spreads: each distance that occurs, with the states at that distance.
    ///
    /// The search goes only as far as the iterator is taken.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let pond = Grid::filled([99, 99], ());
    /// let ripples = pond.bfs([[50, 50]], Faces, |_| true).layers().take(3);
    /// let sizes: Vec<_> = ripples.map(|(second, cells)| (second, cells.len())).collect();
    /// assert_eq!(sizes, [(0, 1), (1, 4), (2, 8)]);
    /// ```
    pub fn layers(mut self) -> impl Iterator<Item = (u64, Vec<S::State>)> {
        std::iter::from_fn(move || loop {
            let mut layer = Vec::new();
            let mut keep = |state| {
                layer.push(state);
                false
            };
            self.expand_layer(&mut keep, &mut |_, _| {});
            if !layer.is_empty() {
                return Some((self.queue.distance().into(), layer));
            }
            if !self.queue.advance() {
                return None;
            }
        })
    }

    fn run_with_routes(
        mut self,
        is_goal: impl FnMut(S::State) -> bool,
    ) -> (Option<S::State>, Routes<S>) {
        let mut parents = vec![routes::NO_PARENT; self.best.len()];
        let goal = self.run(is_goal, |from, to| parents[to] = from as u32);
        (
            goal,
            Routes::new(Distances::new(self.space, self.best), parents),
        )
    }

    /// Expands layers until a goal comes up, and returns it.
    fn run(
        &mut self,
        mut is_goal: impl FnMut(S::State) -> bool,
        mut link: impl FnMut(usize, usize),
    ) -> Option<S::State> {
        loop {
            let goal = self.expand_layer(&mut is_goal, &mut link);
            if goal.is_some() || !self.queue.advance() {
                return goal;
            }
        }
    }

    /// Expands the states at the queue's distance, unless a goal comes up first.
    /// `link` hears the two state numbers of each move that improves on what was known.
    #[inline]
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut(S::State) -> bool,
        link: &mut impl FnMut(usize, usize),
    ) -> Option<S::State> {
        let (space, best, queue) = (self.space, &mut self.best[..], &mut self.queue);
        let distance = queue.distance();
        while let Some(from) = queue.pop() {
            let from_index = space::index(space, from);
            if R::WEIGHTED && best[from_index] < distance {
                continue;
            }
            distance.assert_exact();
            if is_goal(from) {
                return Some(from);
            }
            self.rules.for_each_move(from, |to, cost| {
                let (to_index, total) = (space::index(space, to), distance.plus(cost));
                if total < best[to_index] {
                    best[to_index] = total;
                    link(from_index, to_index);
                    queue.push(to, cost);
                }
            });
        }
        None
    }
}
