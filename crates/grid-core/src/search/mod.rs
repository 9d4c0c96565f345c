//! Shortest-route searches, and the questions that all of them answer.

mod all_routes;
mod bfs;
mod cells;
mod distances;
mod radix_heap;
mod routes;
mod rules;
mod table;
mod weighted;

pub use all_routes::AllRoutes;
pub use bfs::{bfs, timed_bfs};
pub use distances::Distances;
pub use routes::{Route, Routes};
pub use rules::Rules;
pub use weighted::{bfs01, dijkstra, timed_dijkstra};

use crate::{Heading, Space};
use routes::Parents;

/// A search that is ready to run: ask it one question.
///
/// [`Grid::bfs`](crate::Grid::bfs), [`bfs()`], [`bfs01`] and [`dijkstra`] each make one. A
/// *distance* is the least total cost from any start. The search expands each state at most
/// once, and does not recurse. It keeps an array entry for each state of its [`Space`], but not
/// while it has reached only a few of them.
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
pub struct Search<S, R> {
    space: S,
    rules: R,
}

impl<S: Space, R: Rules<S::State>> Search<S, R> {
    /// The distance to the nearest goal, or `None` if none can be reached. Stops at that goal.
    ///
    /// ```
    /// // From 5 to 17, by doubling or by adding or subtracting one.
    /// let moves = |n: usize| [2 * n, n + 1, n.saturating_sub(1)].into_iter().filter(|&n| n < 100);
    /// assert_eq!(grid_core::bfs(100, [5], moves).distance_to(|n| n == 17), Some(4));
    /// ```
    pub fn distance_to(self, is_goal: impl FnMut(S::State) -> bool) -> Option<u64> {
        self.rules.distance_to(is_goal)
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
        let mut states = Vec::new();
        let (start, distance) = self.rules.trace(is_goal, |_, to| states.push(to))?;
        states.push(start);
        states.reverse();
        Some(Route { states, distance })
    }

    /// All shortest routes to the nearest goals, or `None` if none can be reached.
    ///
    /// Takes 20 more bytes a state, and 8 or more for each move that is the best yet to its target.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let town = Grid::filled([9, 9], ());
    /// let routes = town.bfs([[0, 0]], Faces, |_| true).all_routes_to(|at| at == [2, 2]).unwrap();
    /// assert_eq!((routes.distance(), routes.states().len(), routes.count()), (4, 9, Some(6)));
    /// ```
    pub fn all_routes_to(
        self,
        is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<AllRoutes<S::State>> {
        all_routes::find(self.space, self.rules, is_goal)
    }

    /// The distance to every state. Takes four more bytes a state if the search is breadth-first.
    pub fn distances(self) -> Distances<S> {
        Distances::new(self.space, self.rules.into_lengths(self.space, |_, _| {}))
    }

    /// A shortest route to every state. Takes four more bytes a state than the distances.
    pub fn routes(self) -> Routes<S> {
        let mut parents = Parents::new(self.space);
        let lengths = self
            .rules
            .into_lengths(self.space, |from, to| parents.link(self.space, from, to));
        Routes::new(Distances::new(self.space, lengths), parents)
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
        let layers = std::iter::from_fn(move || {
            let distance = (!self.rules.is_done()).then(|| self.rules.distance())?;
            let mut layer = Vec::new();
            let mut keep = |state| {
                layer.push(state);
                false
            };
            self.rules.expand_layer(&mut keep, &mut |_, _| {});
            Some((distance, layer))
        });
        layers.filter(|(_, layer)| !layer.is_empty())
    }
}

impl<R: Rules<[usize; 2]>> Search<[usize; 2], R> {
    /// The route of [`route_to`](Self::route_to) on a plane, as the heading of each move.
    ///
    /// It takes a byte a move in place of 16, so a long route is much quicker to get this way.
    ///
    /// # Panics
    /// If a move of the route is not one step up, down, left or right, as when it wraps around.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid, Heading};
    /// let maze = Grid::from_vec([2, 3], "A#B...".chars().collect()).unwrap();
    /// let search = maze.bfs([[0, 0]], Faces, |&cell| cell != '#');
    /// let route = search.headings_to(|at| maze[at] == 'B').unwrap();
    /// assert_eq!(String::from_iter(route.into_iter().map(Heading::letter)), "DRRU");
    /// ```
    pub fn headings_to(self, is_goal: impl FnMut([usize; 2]) -> bool) -> Option<Vec<Heading>> {
        let mut headings = Vec::new();
        let note = |from, to| headings.push(Heading::between(from, to));
        self.rules.trace(is_goal, note)?;
        headings.reverse();
        Some(headings)
    }
}

/// Distances and parents are stored in 32 bits, with one value to spare for "none".
pub(crate) const MAX_STATES: usize = u32::MAX as usize - 1;

/// Checks the number of states, before anything is allocated for them.
#[track_caller]
fn check_count(space: impl Space, count: usize) {
    assert!(
        count <= MAX_STATES,
        "{space:?} has {count} states; a search takes at most {MAX_STATES}"
    );
}
