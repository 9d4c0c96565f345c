//! Applying moves to a position without leaving the grid.

use crate::moves::check_direction;
use crate::{space, Grid, Moves};

impl<T, const N: usize> Grid<T, N> {
    /// The positions one move from `from`, in the order of their directions.
    ///
    /// The iterator neither allocates nor borrows the grid.
    ///
    /// # Panics
    /// If `from` is outside the grid.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let mut lights = Grid::filled([2, 2], false);
    /// for at in lights.neighbours([0, 0], Faces) {
    ///     lights[at] = true;
    /// }
    /// assert_eq!(lights.cells(), [false, true, true, false]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn neighbours<M: Moves<N>>(&self, from: [usize; N], moves: M) -> Neighbours<M, N> {
        space::index(self.shape(), from);
        Neighbours::new(self.shape(), from, moves)
    }

    /// The position one move from `from` in `direction`, or `None` if that leaves the grid.
    ///
    /// # Panics
    /// If `from` is outside the grid, or `moves` has no such direction.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// const CLOCKWISE: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];
    /// let rink = Grid::filled([4, 6], ());
    /// let slide = std::iter::successors(Some([2, 2]), |&at| rink.step(at, CLOCKWISE, 1));
    /// assert_eq!(slide.last(), Some([2, 5]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn step(
        &self,
        from: [usize; N],
        moves: impl Moves<N>,
        direction: usize,
    ) -> Option<[usize; N]> {
        check_direction(moves, direction);
        self.neighbours(from, moves).toward(direction)
    }
}

/// The iterator of [`Grid::neighbours`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Neighbours<M, const N: usize> {
    shape: [usize; N],
    from: [usize; N],
    moves: M,
    direction: usize,
}

impl<M: Moves<N>, const N: usize> Neighbours<M, N> {
    /// Requires that `from` is inside `shape`.
    #[inline]
    pub(crate) fn new(shape: [usize; N], from: [usize; N], moves: M) -> Self {
        Self {
            shape,
            from,
            moves,
            direction: 0,
        }
    }

    /// Pairs each neighbour with the direction that leads to it.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let grid = Grid::filled([2, 2], ());
    /// let ways = grid.neighbours([1, 0], Faces).with_directions();
    /// let named: Vec<_> = ways.map(|(direction, at)| (['U', 'L', 'R', 'D'][direction], at)).collect();
    /// assert_eq!(named, [('U', [0, 0]), ('R', [1, 1])]);
    /// ```
    #[inline]
    pub fn with_directions(self) -> impl Iterator<Item = (usize, [usize; N])> {
        (self.direction..self.moves.directions())
            .filter_map(move |direction| Some((direction, self.toward(direction)?)))
    }

    #[inline(always)]
    pub(crate) fn toward(&self, direction: usize) -> Option<[usize; N]> {
        step(self.shape, self.from, self.moves, direction)
    }
}

/// The position one move from `from`, which must be inside `shape`, unless that is outside.
///
/// No axis is longer than `isize::MAX`, so a step below zero lands beyond its end.
#[inline(always)]
pub(crate) fn step<const N: usize>(
    shape: [usize; N],
    from: [usize; N],
    moves: impl Moves<N>,
    direction: usize,
) -> Option<[usize; N]> {
    let (offset, mut to) = (moves.offset(direction), from);
    for axis in 0..N {
        to[axis] = from[axis].wrapping_add_signed(offset[axis]);
        if to[axis] >= shape[axis] {
            if !moves.wraps()[axis] {
                return None;
            }
            to[axis] = wrap_around(from[axis], offset[axis] as i128, shape[axis]);
        }
    }
    Some(to)
}

/// Adds `offset` to a coordinate on an axis whose ends are joined.
#[inline]
pub(crate) fn wrap_around(coordinate: usize, offset: i128, length: usize) -> usize {
    (coordinate as i128 + offset).rem_euclid(length as i128) as usize
}

impl<M: Moves<N>, const N: usize> Iterator for Neighbours<M, N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        while self.direction < self.moves.directions() {
            self.direction += 1;
            if let Some(to) = self.toward(self.direction - 1) {
                return Some(to);
            }
        }
        None
    }

    /// A plain loop of constant length, which the compiler unrolls.
    #[inline(always)]
    fn fold<B, F: FnMut(B, [usize; N]) -> B>(self, mut folded: B, mut visit: F) -> B {
        for direction in self.direction..self.moves.directions() {
            if let Some(to) = self.toward(direction) {
                folded = visit(folded, to);
            }
        }
        folded
    }
}
