//! Sums over boxes of cells.

use std::ops::{AddAssign, Range, RangeBounds};

use crate::boxes::{clipped, within};
use crate::memory::room_for;
use crate::space::strides;
use crate::{Grid, Space};

/// The sum over any box of a grid in constant time, from [`Grid::box_sums`].
///
/// ```
/// # use grid_core::Grid;
/// let cube = Grid::filled([4, 4, 4], 1).box_sums(|&cell| cell);
/// assert_eq!(cube.sum([0..2, 1..4, 3..4]), 2 * 3 * 1);
/// ```
#[derive(Clone, Debug)]
pub struct BoxSums<const N: usize> {
    shape: [usize; N],
    /// For each cell, the sum over the box from the first cell to that one, both included. One of
    /// the two is empty. Narrow sums miss the processor's cache less often.
    narrow: Vec<i32>,
    wide: Vec<i64>,
}

impl<T, const N: usize> Grid<T, N> {
    /// Prepares sums of `weight` over boxes. It takes linear time and four bytes a cell, or
    /// twelve for a moment and then eight if the weights are large.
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
        let (shape, mut total, mut wide) = (self.shape(), 0_u128, Vec::new());
        let mut narrow = room_for(self.cells().len());
        for cell in self.cells() {
            let weight = weight(cell).into();
            total += u128::from(weight.unsigned_abs());
            match total <= i32::MAX as u128 {
                true => narrow.push(weight as i32),
                false => wide.push(weight),
            }
        }
        assert!(total <= i64::MAX as u128, "the weights overflow an i64");
        if !wide.is_empty() {
            wide.splice(..0, std::mem::take(&mut narrow).into_iter().map(i64::from));
        }
        accumulate(&mut narrow, shape);
        accumulate(&mut wide, shape);
        BoxSums {
            shape,
            narrow,
            wide,
        }
    }
}

/// Along each axis in turn, every cell takes in the one before it, `stride` cells back.
fn accumulate<T: Copy + AddAssign, const N: usize>(cells: &mut [T], shape: [usize; N]) {
    for (stride, length) in strides(shape).into_iter().zip(shape) {
        for block in cells.chunks_mut((stride * length).max(1)) {
            for cell in stride..block.len() {
                block[cell] += block[cell - stride];
            }
        }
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
        let shape = self.shape;
        let mut sides = [[0; 2]; N];
        for axis in 0..N {
            let Range { start, end } = within(&ranges[axis], shape[axis]);
            sides[axis] = [end, start];
        }
        let mut sum = 0_i64;
        for corner in 0..1_usize << N {
            // A corner before the first cell is outside, and has nothing to add.
            let at = std::array::from_fn(|axis| sides[axis][corner >> axis & 1].wrapping_sub(1));
            let prefix = shape
                .index_of(at)
                .map_or(0, |cell| match self.narrow.get(cell) {
                    Some(&prefix) => prefix.into(),
                    None => self.wide[cell],
                });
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
        let shape = self.shape;
        self.sum(std::array::from_fn(|axis| {
            clipped(&ranges[axis], shape[axis])
        }))
    }
}
