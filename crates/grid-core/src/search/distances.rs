//! Distance maps.

use super::lengths::Lengths;
use crate::space::{self, Space};
use crate::Grid;

/// The distance to every state, from [`Search::distances`](crate::Search::distances).
///
/// ```
/// # use grid_core::{Faces, Grid};
/// let row = Grid::from_vec([4], "..#.".chars().collect()).unwrap();
/// let distances = row.bfs([[0]], Faces, |&cell| cell == '.').distances();
///
/// assert_eq!(distances.to([1]), Some(1));
/// assert!(distances.iter().eq([([0], 0), ([1], 1)]));
/// assert_eq!(distances.to_grid().cells(), [Some(0), Some(1), None, None]);
/// ```
#[derive(Clone, Debug)]
pub struct Distances<S> {
    pub(super) space: S,
    lengths: Lengths,
}

impl<S: Space> Distances<S> {
    pub(super) fn new(space: S, lengths: Lengths) -> Self {
        Self { space, lengths }
    }

    /// The distance to `state`, or `None` if it cannot be reached.
    ///
    /// # Panics
    /// If `state` is outside the space that was searched.
    #[inline]
    #[track_caller]
    pub fn to(&self, state: S::State) -> Option<u64> {
        self.lengths.get(space::index(self.space, state))
    }

    /// Each state that was reached, with its distance, in the order of the space.
    pub fn iter(&self) -> impl Iterator<Item = (S::State, u64)> + '_ {
        let state = |(index, distance)| (self.space.state_at(index), distance);
        self.lengths.iter().map(state)
    }

    /// The distance to the farthest state that was reached, or `None` if there was no start.
    pub fn max(&self) -> Option<u64> {
        self.lengths.max()
    }
}

impl<const N: usize> Distances<[usize; N]> {
    /// The distances of a search over cells as a grid, to map or print.
    pub fn to_grid(&self) -> Grid<Option<u64>, N> {
        Grid::from_fn(self.space, |at| self.to(at))
    }
}
