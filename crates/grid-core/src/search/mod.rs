//! Shortest-route searches, and the questions that all of them answer.

mod all_routes;
mod bfs;
mod buckets;
mod cells;
mod distances;
mod lengths;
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

use crate::{space, Heading, Space};
use routes::Parents;
use rules::Engine;

/// A search that is ready to run: ask it one question.
///
/// [`Grid::bfs`](crate::Grid::bfs), [`bfs()`], [`dijkstra`] and their kin each make one. A
/// *distance* is the least total cost from any start. The search expands each state at most
/// once, and does not recurse. While it has reached only a few states of its [`Space`], it takes
/// time only for those.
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

/// How far a search gets, from [`Search::reach`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// How many states were reached, the starts among them.
    pub count: usize,
    /// The distance to the farthest of them, or 0 if there was no start.
    pub farthest: u64,
}

impl Reach {
    fn add(&mut self, states: usize, distance: u64) {
        (self.count, self.farthest) = (self.count + states, distance);
    }
}

impl<S: Space, R: Rules<S::State>> Search<S, R> {
    /// The distance to one state, or `None` if it cannot be reached. Stops there.
    ///
    /// After [`Grid::bfs`](crate::Grid::bfs) this is quicker than
    /// [`distance_to`](Self::distance_to), since it can move 64 cells at once.
    ///
    /// # Panics
    /// If `goal` is outside the space.
    ///
    /// ```
    /// # use grid_core::{Grid, Knight};
    /// let board = Grid::filled([8, 8], ());
    /// assert_eq!(board.bfs([[0, 0]], Knight, |_| true).distance([7, 7]), Some(6));
    /// ```
    #[track_caller]
    pub fn distance(self, goal: S::State) -> Option<u64>
    where
        S::State: PartialEq,
    {
        space::index(self.space, goal);
        self.rules.distance(goal)
    }

    /// How many states can be reached, and how far away the farthest is. It keeps no table, and
    /// after [`Grid::bfs`](crate::Grid::bfs) it can move 64 cells at once.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let row = Grid::from_vec([6], "....#.".chars().collect()).unwrap();
    /// let reach = row.bfs([[1]], Faces, |&cell| cell == '.').reach();
    /// assert_eq!((reach.count, reach.farthest), (4, 2));
    /// ```
    pub fn reach(self) -> Reach {
        self.rules.reach()
    }

    /// The distance to the nearest goal, or `None` if none can be reached. Stops at that goal.
    ///
    /// ```
    /// // From 5 to 17, by doubling or by adding or subtracting one.
    /// let moves = |n: usize| [2 * n, n + 1, n.saturating_sub(1)].into_iter().filter(|&n| n < 100);
    /// assert_eq!(grid_core::bfs(100, [5], moves).distance_to(|n| n == 17), Some(4));
    /// ```
    pub fn distance_to(mut self, mut is_goal: impl FnMut(S::State) -> bool) -> Option<u64> {
        Some(self.rules.run(|state, _| is_goal(state), |_, _| {})?.1)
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
        let (start, distance) = self
            .rules
            .trace(self.space, is_goal, |_, to| states.push(to))?;
        states.push(start);
        states.reverse();
        Some(Route { states, distance })
    }

    /// All shortest routes to the nearest goals, or `None` if none can be reached.
    ///
    /// Takes 16 more bytes a state, and 8 or more for each move that is the best yet to its target.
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

    /// The distance to every state. Takes four bytes a state.
    pub fn distances(self) -> Distances<S> {
        Distances::new(self.space, self.rules.lengths(self.space, |_, _| {}))
    }

    /// A shortest route to every state. Takes four more bytes a state than the distances.
    pub fn routes(self) -> Routes<S> {
        let mut parents = Parents::new(self.space);
        let lengths = self
            .rules
            .lengths(self.space, |from, to| parents.link(self.space, from, to));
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
        std::iter::from_fn(move || {
            let (mut first, mut layer) = (None, Vec::new());
            let is_beyond = |state, distance| {
                let is_beyond = *first.get_or_insert(distance) < distance;
                layer.extend((!is_beyond).then_some(state));
                is_beyond
            };
            self.rules.run(is_beyond, |_, _| {});
            Some((first?, layer))
        })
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
        self.rules.trace(self.space, is_goal, note)?;
        headings.reverse();
        Some(headings)
    }
}

/// Distances and parents are stored in 32 bits, with one value to spare for "none".
pub(crate) const MAX_STATES: usize = u32::MAX as usize - 1;

/// The number of states, checked before anything is allocated for them.
#[track_caller]
fn check_count(space: impl Space) -> usize {
    let count = space::count(space);
    assert!(
        count <= MAX_STATES,
        "{space:?} has {count} states; a search takes at most {MAX_STATES}"
    );
    count
}
