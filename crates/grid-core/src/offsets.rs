//! Arithmetic on positions: offsets, rays and distances.

use crate::{space, Grid};

impl<T, const N: usize> Grid<T, N> {
    /// The position `from + by`, or `None` if that is outside the grid.
    ///
    /// `by` is a signed offset for each axis, or on a plane a [`Heading`](crate::Heading).
    ///
    /// # Panics
    /// If `from` is outside the grid.
    ///
    /// ```
    /// # use grid_core::{Grid, Heading};
    /// let board = Grid::filled([8, 8], ());
    /// assert_eq!(board.offset([4, 0], [-2, 1]), Some([2, 1]));
    /// assert_eq!(board.offset([4, 0], Heading::Left), None);
    /// ```
    #[inline]
    #[track_caller]
    pub fn offset(&self, from: [usize; N], by: impl Into<[isize; N]>) -> Option<[usize; N]> {
        space::index(self.shape(), from);
        add(self.shape(), from, by.into())
    }

    /// The positions `from + by`, `from + 2 * by` and so on, up to the edge of the grid.
    ///
    /// `from` itself is not among them. The iterator does not borrow the grid.
    ///
    /// # Panics
    /// If `from` is outside the grid, or `by` is zero on every axis.
    ///
    /// ```
    /// # use grid_core::{Grid, Heading};
    /// let rink = Grid::from_vec([2, 4], "...#....".chars().collect()).unwrap();
    /// let slide = rink.ray([0, 0], Heading::Right).take_while(|&at| rink[at] != '#');
    /// assert_eq!(slide.last(), Some([0, 2]));
    /// assert!(rink.ray([0, 0], [1, 1]).eq([[1, 1]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn ray(&self, from: [usize; N], by: impl Into<[isize; N]>) -> Ray<N> {
        let (shape, by) = (self.shape(), by.into());
        space::index(shape, from);
        assert!(by != [0; N], "a ray needs an offset other than zero");
        Ray {
            shape,
            at: from,
            by,
        }
    }
}

/// The iterator of [`Grid::ray`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Ray<const N: usize> {
    shape: [usize; N],
    at: [usize; N],
    by: [isize; N],
}

impl<const N: usize> Iterator for Ray<N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        self.at = add(self.shape, self.at, self.by)?;
        Some(self.at)
    }
}

/// No axis is longer than `isize::MAX`, so a sum below zero lands beyond its end.
#[inline(always)]
fn add<const N: usize>(shape: [usize; N], from: [usize; N], by: [isize; N]) -> Option<[usize; N]> {
    let to = std::array::from_fn(|axis| from[axis].wrapping_add_signed(by[axis]));
    (0..N).all(|axis| to[axis] < shape[axis]).then_some(to)
}

/// The Manhattan distance: how many steps along the axes lead from one position to the other.
///
/// ```
/// assert_eq!(grid_core::manhattan([1, 7], [4, 2]), 3 + 5);
/// ```
#[inline]
pub fn manhattan<const N: usize>(from: [usize; N], to: [usize; N]) -> usize {
    (0..N).map(|axis| from[axis].abs_diff(to[axis])).sum()
}
