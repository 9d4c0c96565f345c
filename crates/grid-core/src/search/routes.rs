//! Recovering routes from the move that reached each state.

use super::{Distances, Rules};
use crate::space::{self, Space};

/// A shortest route, from [`Search::route_to`](crate::Search::route_to) or [`Routes::to`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<State> {
    /// The states passed through, from a start to the goal, both included.
    pub states: Vec<State>,
    /// The total cost of the moves.
    pub distance: u64,
}

/// A shortest route to every state, from [`Search::routes`](crate::Search::routes).
///
/// ```
/// # use grid_core::{Faces, Grid};
/// let street = Grid::filled([9], ());
/// let from_a_station = street.bfs([[0], [8]], Faces, |_| true).routes();
///
/// assert_eq!(from_a_station.to([1]).unwrap().states, [[0], [1]]);
/// assert_eq!(from_a_station.to([6]).unwrap().states, [[8], [7], [6]]);
/// assert_eq!(from_a_station.distances().max(), Some(4));
/// ```
#[derive(Clone, Debug)]
pub struct Routes<S> {
    distances: Distances<S>,
    parents: Parents,
}

impl<S: Space> Routes<S> {
    pub(super) fn new(distances: Distances<S>, parents: Parents) -> Self {
        Self { distances, parents }
    }

    /// A shortest route to `goal`, or `None` if it cannot be reached. Takes O(its length).
    ///
    /// # Panics
    /// If `goal` is outside the space that was searched.
    #[track_caller]
    pub fn to(&self, goal: S::State) -> Option<Route<S::State>> {
        let distance = self.distances.to(goal)?;
        Some(self.parents.route(self.distances.space, goal, distance))
    }

    /// The distance to every state.
    pub fn distances(&self) -> &Distances<S> {
        &self.distances
    }
}

/// For each state, the number of the state that it was reached from.
#[derive(Clone, Debug)]
pub(super) struct Parents(Vec<u32>);

/// The parent of a start, or of a state that was not reached.
const NO_PARENT: u32 = u32::MAX;

impl Parents {
    pub(super) fn new(space: impl Space) -> Self {
        Self(vec![NO_PARENT; space::count(space)])
    }

    /// Runs a search to its nearest goal, and traces the route back from there.
    pub(super) fn find_route<S: Space>(
        space: S,
        mut rules: impl Rules<S::State>,
        is_goal: impl FnMut(S::State) -> bool,
    ) -> Option<Route<S::State>> {
        let mut parents = Self::new(space);
        let goal = rules.run(is_goal, |from, to| parents.link(space, from, to))?;
        Some(parents.route(space, goal, rules.distance()))
    }

    #[inline]
    pub(super) fn link<S: Space>(&mut self, space: S, from: S::State, to: usize) {
        *space::entry(space, &mut self.0, to, NO_PARENT) = space::index(space, from) as u32;
    }

    pub(super) fn route<S: Space>(
        &self,
        space: S,
        goal: S::State,
        distance: u64,
    ) -> Route<S::State> {
        let mut states = vec![goal];
        let mut parent = self.0[space::index(space, goal)];
        while parent != NO_PARENT {
            states.push(space.state_at(parent as usize));
            parent = self.0[parent as usize];
        }
        states.reverse();
        Route { states, distance }
    }
}
