//! Boxes of cells: a range on each axis.

use std::array::from_fn;
use std::ops::{Bound, Range, RangeBounds};

use crate::Grid;

impl<T: Clone, const N: usize> Grid<T, N> {
    /// A copy of the cells that lie within a range on each axis.
    ///
    /// # Panics
    /// If a range would panic as the index of a slice as long as its axis.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let tile = Grid::from_vec([2, 3], "abcdef".chars().collect()).unwrap();
    /// assert_eq!(tile.cropped([0..2, 1..3]).to_string(), "bc\nef");
    /// ```
    #[must_use = "this makes a copy"]
    #[track_caller]
    pub fn cropped(&self, ranges: [impl RangeBounds<usize>; N]) -> Self {
        let mut sides = [(); N].map(|()| 0..0);
        for axis in 0..N {
            sides[axis] = within(&ranges[axis], self.shape()[axis]);
        }
        Grid::from_fn(from_fn(|axis| sides[axis].len()), |at| {
            self[from_fn(|axis| sides[axis].start + at[axis])].clone()
        })
    }

    /// A copy of the smallest box that holds every `occupied` cell. Without any, every side is 0.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let sheet = Grid::from_vec([3, 3], "....#...#".chars().collect()).unwrap();
    /// assert_eq!(sheet.trimmed(|&cell| cell == '#').to_string(), "#.\n.#");
    /// ```
    #[must_use = "this makes a copy"]
    pub fn trimmed(&self, mut occupied: impl FnMut(&T) -> bool) -> Self {
        let (mut starts, mut ends) = (self.shape(), [0; N]);
        self.iter()
            .filter(|(_, cell)| occupied(cell))
            .for_each(|(at, _)| {
                starts = from_fn(|axis| starts[axis].min(at[axis]));
                ends = from_fn(|axis| ends[axis].max(at[axis] + 1));
            });
        self.cropped(from_fn(|axis| starts[axis].min(ends[axis])..ends[axis]))
    }
}

/// `range` as indices of an axis, on which it must lie.
#[inline]
#[track_caller]
pub fn within(range: &impl RangeBounds<usize>, length: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&after) => after,
        Bound::Unbounded => length,
    };
    assert!(
        start <= end && end <= length,
        "{start}..{end} is no range within 0..{length}"
    );
    start..end
}

/// The part of `range` that lies on an axis.
#[inline]
pub fn clipped<I: Copy + TryInto<i128>>(
    range: &impl RangeBounds<I>,
    length: usize,
) -> Range<usize> {
    let index = |&bound: &I, after: i128| {
        let bound = bound.try_into().unwrap_or(i128::MAX);
        bound.saturating_add(after).clamp(0, length as i128) as usize
    };
    let start = match range.start_bound() {
        Bound::Included(first) => index(first, 0),
        Bound::Excluded(before) => index(before, 1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(last) => index(last, 1),
        Bound::Excluded(after) => index(after, 0),
        Bound::Unbounded => length,
    };
    start.min(end)..end
}
