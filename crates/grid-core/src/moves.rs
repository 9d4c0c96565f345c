//! The ways a walker may step from a cell.

/// A numbered set of offsets. An offset's number is its *direction*.
///
/// | moves | offsets |
/// | --- | --- |
/// | [`Faces`] | one step along one axis |
/// | [`King`] | faces and all diagonals |
/// | [`Knight`] | two steps along one axis and one along another |
/// | `[[0, 1], [1, 0]]`, or a slice | your own, in your order |
/// | [`OrStay`]`(moves)` | `moves`, then staying put |
/// | [`Wrap`]`(moves, axes)` | `moves`, coming back in at the opposite edge |
///
/// `Faces`, `King` and `Knight` are numbered in reading order, so the opposite of direction `d`
/// is `directions() - 1 - d`.
///
/// ```
/// use grid_core::{Faces, Grid, Moves};
///
/// let grid = Grid::filled([3, 3], ());
/// let right_or_down = [[0, 1], [1, 0]];
/// assert!(grid.neighbours([0, 2], right_or_down).eq([[1, 2]]));
///
/// let up_left_right_down = [0, 1, 2, 3].map(|direction| Faces.offset(direction));
/// assert_eq!(up_left_right_down, [[-1, 0], [0, -1], [0, 1], [1, 0]]);
/// ```
pub trait Moves<const N: usize>: Copy {
    /// Whether these are [`Faces`], for which a search has a quicker way with many axes.
    const ARE_FACES: bool = false;

    /// How many directions there are.
    fn directions(self) -> usize;

    /// What a step in `direction` adds to each coordinate.
    ///
    /// # Panics
    /// Unless `direction` is less than [`directions`](Self::directions).
    fn offset(self, direction: usize) -> [isize; N];

    /// For each axis, whether a step over its edge comes back in at the other.
    fn wraps(self) -> [bool; N] {
        [false; N]
    }
}

#[inline]
#[track_caller]
pub(crate) fn check_direction<const N: usize>(moves: impl Moves<N>, direction: usize) {
    assert!(
        direction < moves.directions(),
        "there is no direction {direction}"
    );
}

/// The offset that a `const fn` gives for `direction`. On a plane and in space it comes from a
/// table, since a loop over the neighbours would otherwise work out each one every time.
macro_rules! tabled {
    ($formula:ident, $count:expr, $direction:ident) => {{
        struct Table<const N: usize>;
        impl<const N: usize> Table<N> {
            const OFFSETS: [[isize; N]; 26] = {
                let (mut offsets, mut direction) = ([[0; N]; 26], 0);
                while N <= 3 && direction < $count {
                    offsets[direction] = $formula(direction);
                    direction += 1;
                }
                offsets
            };
        }
        match N {
            0..=3 => Table::<N>::OFFSETS[$direction],
            _ => $formula($direction),
        }
    }};
}

/// One step along one axis: 4 moves on a plane, 6 in space, 2N in general.
///
/// On a plane they run up, left, right, down. To turn, use a [`Heading`](crate::Heading).
///
/// ```
/// # use grid_core::{Faces, Grid};
/// let cube = Grid::filled([3, 3, 3], ());
/// assert_eq!(cube.neighbours([1, 1, 1], Faces).count(), 6);
/// assert_eq!(cube.neighbours([0, 0, 0], Faces).count(), 3);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Faces;

impl<const N: usize> Moves<N> for Faces {
    const ARE_FACES: bool = true;

    fn directions(self) -> usize {
        2 * N
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        check_direction::<N>(self, direction);
        let step =
            |axis| isize::from(direction + axis + 1 == 2 * N) - isize::from(direction == axis);
        std::array::from_fn(step)
    }
}

/// Faces and all diagonals, like a chess king: 8 moves on a plane, 3^N - 1 in general.
///
/// ```
/// # use grid_core::{Grid, King};
/// let mines = Grid::from_vec([2, 3], "*..*.*".chars().collect()).unwrap();
/// assert_eq!(mines.neighbours([0, 1], King).filter(|&at| mines[at] == '*').count(), 3);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct King;

impl<const N: usize> Moves<N> for King {
    #[inline]
    fn directions(self) -> usize {
        [3; N]
            .into_iter()
            .try_fold(1, usize::checked_mul)
            .expect("3^N fits a usize")
            - 1
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        check_direction::<N>(self, direction);
        tabled!(king_offset, 3_usize.pow(N as u32) - 1, direction)
    }
}

/// An offset is a number in base 3. The middle number, which stays put, is skipped.
const fn king_offset<const N: usize>(direction: usize) -> [isize; N] {
    let mut digits = direction + (direction >= 3_usize.pow(N as u32) / 2) as usize;
    let (mut offset, mut axis) = ([0; N], N);
    while axis > 0 {
        axis -= 1;
        offset[axis] = (digits % 3) as isize - 1;
        digits /= 3;
    }
    offset
}

/// Two steps along one axis and one along another: 8 moves on a plane, 4N(N - 1) in general.
///
/// ```
/// # use grid_core::{Grid, Knight};
/// let board = Grid::filled([8, 8], ());
/// assert!(board.neighbours([0, 0], Knight).eq([[1, 2], [2, 1]]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Knight;

impl<const N: usize> Moves<N> for Knight {
    #[inline]
    fn directions(self) -> usize {
        4 * N * N.saturating_sub(1)
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        check_direction::<N>(self, direction);
        tabled!(knight_offset, 4 * N * N.saturating_sub(1), direction)
    }
}

/// The later half of the directions mirrors the earlier half, whose first leg is backward.
const fn knight_offset<const N: usize>(direction: usize) -> [isize; N] {
    let opposite = 4 * N * (N - 1) - 1 - direction;
    let (mut rank, sign) = match direction < opposite {
        true => (direction, -1),
        false => (opposite, 1),
    };
    let (mut axis, mut later_axes) = (0, N - 1);
    while rank >= 4 * later_axes {
        rank -= 4 * later_axes;
        axis += 1;
        later_axes -= 1;
    }
    let second_leg = 1 + (rank / (2 * later_axes)) as isize;
    let mut offset = [0; N];
    offset[axis] = sign * (3 - second_leg);
    // The second leg takes the later axes in the order of `Faces`.
    match rank % (2 * later_axes) {
        face if face < later_axes => offset[axis + 1 + face] = sign * second_leg,
        face => offset[N - 1 - (face - later_axes)] = -sign * second_leg,
    }
    offset
}

/// The given moves and, as the last direction, staying put.
///
/// ```
/// # use grid_core::{Faces, Grid, OrStay};
/// let corridor = Grid::filled([5], ());
/// assert!(corridor.neighbours([2], OrStay(Faces)).eq([[1], [3], [2]]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OrStay<M>(pub M);

impl<M: Moves<N>, const N: usize> Moves<N> for OrStay<M> {
    #[inline]
    fn directions(self) -> usize {
        self.0.directions() + 1
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        if direction == self.0.directions() {
            [0; N]
        } else {
            self.0.offset(direction)
        }
    }

    #[inline]
    fn wraps(self) -> [bool; N] {
        self.0.wraps()
    }
}

/// The given moves, wrapping around each axis that is marked `true`.
///
/// On a short axis, several directions may lead to one cell, or back to the same cell.
///
/// ```
/// # use grid_core::{Faces, Grid, Wrap};
/// let map = Grid::filled([3, 10], ());
/// let cylinder = Wrap(Faces, [false, true]);
/// assert!(map.neighbours([0, 0], cylinder).eq([[0, 9], [0, 1], [1, 0]]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Wrap<M, const N: usize>(pub M, pub [bool; N]);

impl<M: Moves<N>, const N: usize> Moves<N> for Wrap<M, N> {
    #[inline]
    fn directions(self) -> usize {
        self.0.directions()
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        self.0.offset(direction)
    }

    #[inline]
    fn wraps(self) -> [bool; N] {
        let inner = self.0.wraps();
        std::array::from_fn(|axis| self.1[axis] || inner[axis])
    }
}

impl<const N: usize, const K: usize> Moves<N> for [[isize; N]; K] {
    #[inline]
    fn directions(self) -> usize {
        K
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        self[direction]
    }
}

impl<const N: usize> Moves<N> for &[[isize; N]] {
    #[inline]
    fn directions(self) -> usize {
        self.len()
    }

    #[inline]
    fn offset(self, direction: usize) -> [isize; N] {
        self[direction]
    }
}
