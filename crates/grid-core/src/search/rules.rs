//! What a search must provide to answer every question.

use super::distances::Lengths;
use super::table::Table;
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
    /// Expands the states at the current distance and moves on to the next, unless a goal comes up
    /// first, which it returns. `link` hears of each move that improves on what was known: its
    /// source and its target's number.
    #[doc(hidden)]
    fn expand_layer(
        &mut self,
        is_goal: &mut impl FnMut(State) -> bool,
        link: &mut impl FnMut(State, usize),
    ) -> Option<State>;

    /// Whether no state is left to expand.
    #[doc(hidden)]
    fn is_done(&self) -> bool;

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
    fn into_lengths(
        mut self,
        space: impl Space<State = State>,
        mut link: impl FnMut(State, usize),
    ) -> Lengths {
        let mut table = Table::new(space, u32::MAX);
        while !self.is_done() {
            let distance = self.distance() as u32;
            let mut record = |state| {
                *table.entry(space::index(space, state)) = distance;
                false
            };
            self.expand_layer(&mut record, &mut link);
        }
        Lengths::Narrow(table)
    }

    /// Expands layers until a goal comes up, and returns its distance.
    #[doc(hidden)]
    fn distance_to(mut self, is_goal: impl FnMut(State) -> bool) -> Option<u64> {
        self.run(is_goal, |_, _| {}).map(|_| self.distance())
    }

    /// Expands layers until a goal comes up, and visits the moves of the route to it, the last
    /// first. Returns the route's start and its distance.
    #[doc(hidden)]
    fn trace(
        self,
        is_goal: impl FnMut(State) -> bool,
        visit: impl FnMut(State, State),
    ) -> Option<(State, u64)>;

    /// Expands layers until a goal comes up, and returns it.
    #[doc(hidden)]
    fn run(
        &mut self,
        mut is_goal: impl FnMut(State) -> bool,
        mut link: impl FnMut(State, usize),
    ) -> Option<State> {
        loop {
            let goal = self.expand_layer(&mut is_goal, &mut link);
            if goal.is_some() || self.is_done() {
                return goal;
            }
        }
    }
}
