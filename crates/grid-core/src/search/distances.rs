//! Distance maps, and the integers that they are stored in.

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
    table: Table,
}

impl<S: Space> Distances<S> {
    pub(super) fn new(space: S, table: Vec<impl Distance>) -> Self {
        Self {
            space,
            table: Distance::into_table(table),
        }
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
        (0..space::count(self.space)).filter_map(|index| {
            self.at(index)
                .map(|distance| (self.space.state_at(index), distance))
        })
    }

    /// The distance to the farthest state that was reached, or `None` if there was no start.
    pub fn max(&self) -> Option<u64> {
        (0..space::count(self.space))
            .filter_map(|index| self.at(index))
            .max()
    }

    #[inline]
    fn at(&self, index: usize) -> Option<u64> {
        match &self.table {
            Table::Narrow(table) => table[index].reached(),
            Table::Wide(table) => table[index].reached(),
        }
    }
}

impl<const N: usize> Distances<[usize; N]> {
    /// The distances of a search over cells as a grid, to map or print.
    pub fn to_grid(&self) -> Grid<Option<u64>, N> {
        Grid::from_fn(self.space, |at| self.to(at))
    }
}

/// One distance for each state, in the width that the search used.
#[derive(Clone, Debug)]
pub enum Table {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// An integer that holds a distance or `UNREACHED`.
pub trait Distance: Copy + Ord + Into<u64> {
    const UNREACHED: Self;

    fn plus(self, cost: u64) -> Self;

    /// Panics if this stands for a sum that overflowed.
    fn assert_exact(self) {}

    fn into_table(distances: Vec<Self>) -> Table;

    #[inline]
    fn reached(self) -> Option<u64> {
        (self != Self::UNREACHED).then(|| self.into())
    }
}

/// For costs of at most 1. No distance can then exceed the number of states, which fits.
impl Distance for u32 {
    const UNREACHED: Self = Self::MAX;

    #[inline]
    fn plus(self, cost: u64) -> Self {
        self + cost as u32
    }

    fn into_table(distances: Vec<Self>) -> Table {
        Table::Narrow(distances)
    }
}

/// Sums stop here. That is harmless on a detour, so only expanding such a state is an error.
const OVERFLOWED: u64 = u64::MAX - 1;

impl Distance for u64 {
    const UNREACHED: Self = Self::MAX;

    #[inline]
    fn plus(self, cost: u64) -> Self {
        self.saturating_add(cost).min(OVERFLOWED)
    }

    #[inline]
    fn assert_exact(self) {
        assert!(self < OVERFLOWED, "a distance overflows a u64");
    }

    fn into_table(distances: Vec<Self>) -> Table {
        Table::Wide(distances)
    }
}
