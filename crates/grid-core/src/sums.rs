//! Sums over boxes of cells.

use std::ops::{Range, RangeBounds};

use crate::boxes::{clipped, within};
use crate::memory::room_for;
use crate::Grid;

/// The sum over any box of a grid in constant time, from [`Grid::box_sums`].
///
/// ```
/// # use grid_core::Grid;
/// let cube = Grid::filled([4, 4, 4], 1).box_sums(|&cell| cell);
/// assert_eq!(cube.sum([0..2, 1..4, 3..4]), 2 * 3 * 1);
/// ```
#[derive(Clone, Debug)]
pub struct BoxSums<const N: usize> {
    /// At each position, the sum over the box from the first cell to that one, both included.
    prefixes: Grid<i64, N>,
}

impl<T, const N: usize> Grid<T, N> {
    /// Prepares sums of `weight` over boxes. It takes linear time and eight bytes a cell.
    ///
    /// A weight is anything that fits an `i64`. A `bool` counts as 0 or 1.
    ///
    /// # Panics
    /// If the weights, without their signs, add up to more than an `i64` holds. So no sum
    /// ever wraps around.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let forest = Grid::from_vec([2, 3], "*.**.*".chars().collect()).unwrap();
    /// let trees = forest.box_sums(|&cell| cell == '*');
    /// assert_eq!(trees.sum([0..=1, 1..=2]), 2);
    /// ```
    #[track_caller]
    pub fn box_sums<W: Into<i64>>(&self, mut weight: impl FnMut(&T) -> W) -> BoxSums<N> {
        let mut cells = room_for(self.cells().len());
        cells.extend(self.cells().iter().map(|cell| weight(cell).into()));
        let total: u128 = cells
            .iter()
            .map(|cell: &i64| u128::from(cell.unsigned_abs()))
            .sum();
        assert!(total <= i64::MAX as u128, "the weights overflow an i64");

        // Along each axis in turn, every cell takes in the one before it, `stride` cells back.
        let mut stride = 1;
        for length in self
            .shape()
            .into_iter()
            .rev()
            .filter(|_| !self.cells().is_empty())
        {
            for block in cells.chunks_mut(stride * length) {
                for cell in stride..block.len() {
                    block[cell] += block[cell - stride];
                }
            }
            stride *= length;
        }
        let prefixes = Grid::if_filled(self.shape(), cells).unwrap();
        BoxSums { prefixes }
    }
}

impl<const N: usize> BoxSums<N> {
    /// The sum over the cells that lie within a range on each axis. It looks at 2^N corners.
    ///
    /// # Panics
    /// If a range would panic as the index of a slice as long as its axis.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let sums = Grid::from_vec([2, 3], vec![1, 2, 3, 4, 5, -6]).unwrap().box_sums(|&cell| cell);
    /// assert_eq!(sums.sum([1..2, 0..2]), 4 + 5);
    /// assert_eq!(sums.sum([0..=1, 2..=2]), 3 - 6);
    /// assert_eq!(sums.sum([.., ..]), 9);
    /// ```
    #[inline]
    #[track_caller]
    pub fn sum(&self, ranges: [impl RangeBounds<usize>; N]) -> i64 {
        let shape = self.prefixes.shape();
        let mut sides = [[0; 2]; N];
        for axis in 0..N {
            let Range { start, end } = within(&ranges[axis], shape[axis]);
            sides[axis] = [end, start];
        }
        let mut sum = 0_i64;
        for corner in 0..1_usize << N {
            // A corner before the first cell is outside, and has nothing to add.
            let at = std::array::from_fn(|axis| sides[axis][corner >> axis & 1].wrapping_sub(1));
            let prefix = self.prefixes.get(at).map_or(0, |&prefix| prefix);
            // The result fits, even where a step on the way to it does not.
            sum = match corner.count_ones() % 2 {
                0 => sum.wrapping_add(prefix),
                _ => sum.wrapping_sub(prefix),
            };
        }
        sum
    }

    /// The sum over the cells that are at most `reach` from `centre` on every axis. The box may
    /// overhang the edge.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let sums = Grid::filled([5, 5], 1).box_sums(|&cell| cell);
    /// assert_eq!(sums.sum_around([0, 2], 1), 2 * 3);
    /// ```
    pub fn sum_around(&self, centre: [usize; N], reach: usize) -> i64 {
        self.sum_clipped(centre.map(|at| at.saturating_sub(reach)..=at.saturating_add(reach)))
    }

    /// Like [`sum`](Self::sum), but the box may overhang the edge or miss the grid. The ranges may
    /// be of any integer type, and so start below 0.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let sums = Grid::filled([5, 5], 1).box_sums(|&cell| cell);
    /// assert_eq!(sums.sum_clipped([-2..1, 3..9]), 1 * 2);
    /// ```
    #[inline]
    pub fn sum_clipped<I: Copy + TryInto<i128>>(&self, ranges: [impl RangeBounds<I>; N]) -> i64 {
        let shape = self.prefixes.shape();
        self.sum(std::array::from_fn(|axis| {
            clipped(&ranges[axis], shape[axis])
        }))
    }
}
