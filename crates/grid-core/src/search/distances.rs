//! Distance maps.

use super::table::Table;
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
    #[track_caller]
    pub fn to(&self, state: S::State) -> Option<u64> {
        self.at(space::index(self.space, state))
    }

    /// Each state that was reached, with its distance, in the order of the space.
    pub fn iter(&self) -> impl Iterator<Item = (S::State, u64)> + '_ {
        self.indices().filter_map(|index| {
            self.at(index)
                .map(|distance| (self.space.state_at(index), distance))
        })
    }

    /// The distance to the farthest state that was reached, or `None` if there was no start.
    pub fn max(&self) -> Option<u64> {
        self.indices().filter_map(|index| self.at(index)).max()
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        match &self.lengths {
            Lengths::Narrow(table) => table.indices(),
            Lengths::Wide(table) => table.indices(),
        }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<u64> {
        match &self.lengths {
            Lengths::Narrow(table) => {
                Some(table.get(index).into()).filter(|&it| it != u64::from(u32::MAX))
            }
            Lengths::Wide(table) => Some(table.get(index)).filter(|&it| it != u64::MAX),
        }
    }
}

impl<const N: usize> Distances<[usize; N]> {
    /// The distances of a search over cells as a grid, to map or print.
    pub fn to_grid(&self) -> Grid<Option<u64>, N> {
        Grid::from_fn(self.space, |at| self.to(at))
    }
}

/// One distance for each state, in the width that the search needs. `MAX` means unreached.
#[derive(Clone, Debug)]
pub enum Lengths {
    Narrow(Table<u32>),
    Wide(Table<u64>),
}
