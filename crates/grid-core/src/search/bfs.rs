//! Breadth-first search, for moves that cost one or nothing.

use super::{Queue, Rules, Search};
use crate::{Grid, Moves, Space};

/// Breadth-first search over your own states: every move costs 1.
///
/// `moves` lists the states one move from a state. Takes O(states + moves) time and four bytes a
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
///     maze.neighbours(at, Faces)
///         .map(move |to| (to, broken + usize::from(maze[to] == '#')))
///         .filter(|&(_, broken)| broken < 2)
/// })
/// .distances();
/// assert_eq!(distances.to(([0, 2], 1)), Some(2));
/// assert_eq!(distances.to(([0, 4], 1)), None);
/// ```
#[track_caller]
pub fn bfs<S: Space, I: IntoIterator<Item = S::State>>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    Search::new(space, starts, UnitCost(moves))
}

/// 0-1 search: a move costs 1 if it comes with `true`, and nothing if it comes with `false`.
///
/// Time, memory and panics are those of [`bfs`].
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
    moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    Search::new(space, starts, ZeroOrOne(moves))
}

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over cells, entering only those that are open.
    ///
    /// A start counts as reached even if it is not open. Time, memory and panics are those of
    /// [`bfs`].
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
        is_open: impl Fn(&T) -> bool + 'a,
    ) -> Search<[usize; N], impl Rules<[usize; N]> + 'a> {
        Search::new(
            self.shape(),
            starts,
            OpenCells {
                grid: self,
                moves,
                is_open,
            },
        )
    }
}

struct UnitCost<F>(F);

impl<State: Copy, I, F> Rules<State> for UnitCost<F>
where
    F: FnMut(State) -> I,
    I: IntoIterator<Item = State>,
{
    type Queue = TwoLayers<State>;
    const WEIGHTED: bool = false;

    #[inline]
    fn for_each_move(&mut self, from: State, mut visit: impl FnMut(State, u64)) {
        (self.0)(from).into_iter().for_each(|to| visit(to, 1));
    }
}

struct ZeroOrOne<F>(F);

impl<State: Copy, I, F> Rules<State> for ZeroOrOne<F>
where
    F: FnMut(State) -> I,
    I: IntoIterator<Item = (State, bool)>,
{
    type Queue = TwoLayers<State>;
    const WEIGHTED: bool = true;

    #[inline]
    fn for_each_move(&mut self, from: State, mut visit: impl FnMut(State, u64)) {
        (self.0)(from)
            .into_iter()
            .for_each(|(to, costs)| visit(to, costs.into()));
    }
}

struct OpenCells<'a, T, M, F, const N: usize> {
    grid: &'a Grid<T, N>,
    moves: M,
    is_open: F,
}

impl<T, M: Moves<N>, F: Fn(&T) -> bool, const N: usize> Rules<[usize; N]>
    for OpenCells<'_, T, M, F, N>
{
    type Queue = TwoLayers<[usize; N]>;
    const WEIGHTED: bool = false;

    #[inline]
    fn for_each_move(&mut self, from: [usize; N], mut visit: impl FnMut([usize; N], u64)) {
        self.grid
            .neighbours(from, self.moves)
            .filter(|&to| (self.is_open)(&self.grid[to]))
            .for_each(|to| visit(to, 1));
    }
}

/// When no move costs more than 1, only two distances are ever waiting.
struct TwoLayers<State> {
    distance: u32,
    current: Vec<State>,
    taken: usize,
    next: Vec<State>,
}

impl<State: Copy> Queue<State> for TwoLayers<State> {
    type Distance = u32;

    fn new() -> Self {
        Self {
            distance: 0,
            current: Vec::new(),
            taken: 0,
            next: Vec::new(),
        }
    }

    fn distance(&self) -> u32 {
        self.distance
    }

    #[inline]
    fn push(&mut self, state: State, cost: u64) {
        if cost == 0 {
            self.current.push(state);
        } else {
            self.next.push(state);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<State> {
        let state = *self.current.get(self.taken)?;
        self.taken += 1;
        Some(state)
    }

    #[inline]
    fn advance(&mut self) -> bool {
        if self.next.is_empty() {
            return false;
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        self.taken = 0;
        self.distance += 1;
        true
    }
}
