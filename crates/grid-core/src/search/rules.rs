//! What a search must provide to answer every question.

use super::lengths::Lengths;
use super::routes::Parents;
use super::Reach;
use crate::space::{self, Space};

/// The inside of a [`Search`](super::Search): its moves, their costs and its frontier.
///
/// Only this crate can implement it. Name it to return a search from a function:
///
/// ```
/// use grid_core::{Faces, Grid, Rules, Search};
///
/// fn walk(maze: &Grid<char, 2>) -> Search<[usize; 2], impl Rules<[usize; 2]> + '_> {
///     maze.bfs([[0, 0]], Faces, |&cell| cell != '#')
/// }
/// assert_eq!(walk(&Grid::filled([2, 3], '.')).distances().max(), Some(3));
/// ```
pub trait Rules<State>: Engine<State> {}

impl<State, E: Engine<State>> Rules<State> for E {}

/// One way to search. It has to say how to `run`, and may know quicker ways to some answers.
pub trait Engine<State>: Sized {
    /// Expands states in order of distance until `stop` holds for one, and returns that one.
    ///
    /// `link` hears of each move that improves on what was known: its source and its target's
    /// number. A run that stopped at the first state of some distance may be started again.
    fn run(
        &mut self,
        stop: impl FnMut(State, u64) -> bool,
        link: impl FnMut(State, usize),
    ) -> Option<(State, u64)>;

    /// In place of a run: the starts and their distances, no state twice.
    fn starts(&mut self) -> Vec<(State, u64)>;

    /// After `starts`: visits the moves from a state at `distance`, with their costs.
    fn each_move(&mut self, from: State, distance: u64, visit: impl FnMut(State, u64));

    fn distance(mut self, goal: State) -> Option<u64>
    where
        State: PartialEq,
    {
        Some(self.run(|state, _| state == goal, |_, _| {})?.1)
    }

    fn reach(mut self) -> Reach {
        let mut reach = Reach::default();
        let add = |_, distance| {
            reach.add(1, distance);
            false
        };
        self.run(add, |_, _| {});
        reach
    }

    fn lengths(
        mut self,
        space: impl Space<State = State>,
        link: impl FnMut(State, usize),
    ) -> Lengths {
        let mut lengths = Lengths::new(space);
        self.run(
            #[inline(always)]
            |state, distance| {
                lengths.set(space::index(space, state), distance);
                false
            },
            link,
        );
        lengths
    }

    /// Runs to a goal, and visits the moves of the route to it, the last first. Returns the
    /// route's start and its distance.
    fn trace(
        mut self,
        space: impl Space<State = State>,
        mut is_goal: impl FnMut(State) -> bool,
        visit: impl FnMut(State, State),
    ) -> Option<(State, u64)> {
        let mut parents = Parents::new(space);
        let link = |from, to| parents.link(space, from, to);
        let (goal, distance) = self.run(|state, _| is_goal(state), link)?;
        Some((parents.trace(space, goal, visit), distance))
    }
}
