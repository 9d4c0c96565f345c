//! Recovering routes from the move that reached each state.

use super::table::Table;
use super::Distances;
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
        let mut states = vec![goal];
        self.parents
            .trace(self.distances.space, goal, |from, _| states.push(from));
        states.reverse();
        Some(Route { states, distance })
    }

    /// The distance to every state.
    pub fn distances(&self) -> &Distances<S> {
        &self.distances
    }
}

/// For each state, the number of the state that it was reached from.
#[derive(Clone, Debug)]
pub(super) struct Parents(Table<u32>);

/// The parent of a start, or of a state that was not reached.
const NO_PARENT: u32 = u32::MAX;

impl Parents {
    pub(super) fn new(space: impl Space) -> Self {
        Self(Table::new(space, NO_PARENT))
    }

    #[inline(always)]
    pub(super) fn link<S: Space>(&mut self, space: S, from: S::State, to: usize) {
        *self.0.entry(to) = space::index(space, from) as u32;
    }

    /// Visits the moves that lead to `goal`, the last first, and returns where they start.
    pub(super) fn trace<S: Space>(
        &self,
        space: S,
        goal: S::State,
        mut visit: impl FnMut(S::State, S::State),
    ) -> S::State {
        let (mut to, mut parent) = (goal, self.0.get(space::index(space, goal)));
        while parent != NO_PARENT {
            let from = space.state_at(parent as usize);
            visit(from, to);
            (to, parent) = (from, self.0.get(parent as usize));
        }
        to
    }
}
