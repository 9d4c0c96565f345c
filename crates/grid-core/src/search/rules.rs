//! What a search must provide to answer every question.

use super::distances::Table;
use super::Route;
use crate::space::{self, Space};

/// The inside of a [`Search`](super::Search): its moves, their costs and its frontier.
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
pub trait Rules<State>: Sized {
    /// Expands the states at the current distance, unless a goal comes up first, and returns that.
    /// `link` hears of each move that improves on what was known: its source and its target's number.
    #[doc(hidden)]
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut(State) -> bool,
        link: &mut impl FnMut(State, usize),
    ) -> Option<State>;

    /// Moves on from an expanded layer to the next. Returns whether there is one.
    #[doc(hidden)]
    fn advance(&mut self) -> bool;

    /// The distance of the current layer.
    #[doc(hidden)]
    fn distance(&self) -> u64;

    /// Before any layer is expanded: the starts and their distances, no pair twice.
    #[doc(hidden)]
    fn starts(&mut self) -> Vec<(State, u64)>;

    /// Before any layer is expanded: visits the moves from a state at `distance`, with their costs.
    #[doc(hidden)]
    fn each_move(&mut self, from: State, distance: u64, visit: impl FnMut(State, u64));

    /// Expands every layer, and returns all distances. This version is for moves that all cost 1,
    /// where no distance exceeds the number of states.
    #[doc(hidden)]
    fn into_table(
        mut self,
        space: impl Space<State = State>,
        mut link: impl FnMut(State, usize),
    ) -> Table {
        let mut table = vec![u32::MAX; space::count(space)];
        loop {
            let distance = self.distance() as u32;
            let mut record = |state| {
                *space::entry(space, &mut table, space::index(space, state), u32::MAX) = distance;
                false
            };
            self.expand_layer(&mut record, &mut link);
            if !self.advance() {
                return Table::Narrow(table);
            }
        }
    }

    /// Expands layers until a goal comes up, and returns the route to it.
    #[doc(hidden)]
    fn route(self, is_goal: impl FnMut(State) -> bool) -> Option<Route<State>>;

    /// Expands layers until a goal comes up, and returns it.
    #[doc(hidden)]
    fn run(
        &mut self,
        mut is_goal: impl FnMut(State) -> bool,
        mut link: impl FnMut(State, usize),
    ) -> Option<State> {
        loop {
            let goal = self.expand_layer(&mut is_goal, &mut link);
            if goal.is_some() || !self.advance() {
                return goal;
            }
        }
    }
}
