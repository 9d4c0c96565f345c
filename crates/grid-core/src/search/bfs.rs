//! Breadth-first search, in which every move costs 1.

use std::mem;

use super::{state_count, Rules, Search, Table};
use crate::{space, Grid, Moves, Neighbours, Space};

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
    moves: impl FnMut(S::State) -> I,
) -> Search<S, impl Rules<S::State>> {
    unit_cost(space, starts, moves, vec![false; state_count(space)])
}

impl<T, const N: usize> Grid<T, N> {
    /// Breadth-first search over cells, entering only those that are open.
    ///
    /// `is_open` is asked once about every cell. A start counts as reached even if it is not open.
    /// Time, memory and panics are those of [`bfs`].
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
        let shape = self.shape();
        let mut closed = Vec::with_capacity(state_count(shape));
        // A wall is a cell closed from the outset, so one look-up tests for both.
        closed.extend(self.cells().iter().map(|cell| !is_open(cell)));
        unit_cost(
            shape,
            starts,
            move |at| Neighbours::new(shape, at, moves),
            closed,
        )
    }
}

#[track_caller]
fn unit_cost<S: Space, F>(
    space: S,
    starts: impl IntoIterator<Item = S::State>,
    moves: F,
    mut closed: Vec<bool>,
) -> Search<S, UnitCost<S::State, F>>
where
    UnitCost<S::State, F>: Rules<S::State>,
{
    let mut layer: Vec<_> = starts.into_iter().collect();
    for &start in &layer {
        closed[space::index(space, start)] = false;
    }
    layer.retain(|&start| !mem::replace(&mut closed[space::index(space, start)], true));
    Search {
        space,
        rules: UnitCost {
            moves,
            closed,
            distance: 0,
            layer,
            next: Vec::new(),
        },
    }
}

struct UnitCost<State, F> {
    moves: F,
    /// For each state, whether it has been reached or may not be entered.
    closed: Vec<bool>,
    /// No distance exceeds the number of states, which fits.
    distance: u32,
    layer: Vec<State>,
    next: Vec<State>,
}

impl<State: Copy, I, F> Rules<State> for UnitCost<State, F>
where
    F: FnMut(State) -> I,
    I: IntoIterator<Item = State>,
{
    fn expand_layer(
        &mut self,
        space: impl Space<State = State>,
        is_goal: &mut impl FnMut(State) -> bool,
        link: &mut impl FnMut(usize, usize),
    ) -> Option<State> {
        let goal = expand(
            space,
            &self.layer,
            &mut self.moves,
            &mut self.closed,
            &mut self.next,
            is_goal,
            link,
        );
        self.layer.clear();
        goal
    }

    fn advance(&mut self) -> bool {
        if self.next.is_empty() {
            return false;
        }
        mem::swap(&mut self.layer, &mut self.next);
        self.distance += 1;
        true
    }

    fn distance(&self) -> u64 {
        self.distance.into()
    }

    fn into_table(
        mut self,
        space: impl Space<State = State>,
        mut link: impl FnMut(usize, usize),
    ) -> Table {
        let mut table = vec![u32::MAX; self.closed.len()];
        loop {
            for &state in &self.layer {
                table[space::index(space, state)] = self.distance;
            }
            self.expand_layer(space, &mut |_| false, &mut link);
            if !self.advance() {
                return Table::Narrow(table);
            }
        }
    }
}

/// The hot loop. As a function of its own, it tells the compiler that its buffers do not overlap.
#[inline(never)]
fn expand<S: Space, I: IntoIterator<Item = S::State>>(
    space: S,
    layer: &[S::State],
    moves: &mut impl FnMut(S::State) -> I,
    closed: &mut [bool],
    next: &mut Vec<S::State>,
    is_goal: &mut impl FnMut(S::State) -> bool,
    link: &mut impl FnMut(usize, usize),
) -> Option<S::State> {
    for &from in layer {
        let from_index = space::index(space, from);
        if is_goal(from) {
            return Some(from);
        }
        // Unlike a `for` loop, `for_each` lets the directions be unrolled.
        moves(from).into_iter().for_each(|to| {
            let to_index = space::index(space, to);
            if !closed[to_index] {
                closed[to_index] = true;
                link(from_index, to_index);
                next.push(to);
            }
        });
    }
    None
}
