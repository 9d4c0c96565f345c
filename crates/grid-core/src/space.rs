//! Numbering states densely, so that a search keeps them in arrays.

use std::fmt::Debug;

/// A finite set of states, numbered from 0.
///
/// A space is written as the exclusive upper bound of its states:
///
/// | space | states |
/// | --- | --- |
/// | `64` | the numbers `0..64` |
/// | `[3, 5]` | the positions of a grid of that shape |
/// | `([3, 5], 64)` | pairs such as (position, keys held) |
/// | `([3, 5], 4, 10)` | triples such as (position, heading, fuel) |
/// | `([3, 5], 4, 10, Bool)` | four parts, the last of them a `bool`: see [`Bool`] |
/// | `&Hashed::new()` | any values that can be hashed: see [`Hashed`](crate::Hashed) |
///
/// Tuples nest. Implement the trait yourself to search over a struct of your own.
///
/// ```
/// use grid_core::Space;
///
/// let space = ([3, 5], 64);
/// assert_eq!(space.state_count(), Some(960));
/// assert_eq!(space.index_of(([0, 1], 2)), Some(66));
/// assert_eq!(space.state_at(66), ([0, 1], 2));
/// // Column 5 is outside; it is not the start of the next row.
/// assert_eq!(space.index_of(([0, 5], 2)), None);
/// ```
pub trait Space: Copy + Debug {
    /// One member of the set.
    type State: Copy + Debug;

    /// Whether states are numbered as they turn up, so that their count changes.
    const GROWS: bool = false;

    /// How many states there are, or `None` if that number overflows.
    fn state_count(self) -> Option<usize>;

    /// The number of `state`, or `None` if it is outside the space.
    ///
    /// Requires that [`state_count`](Self::state_count) is not `None`.
    fn index_of(self, state: Self::State) -> Option<usize>;

    /// The state numbered `index`, which must be less than the count.
    fn state_at(self, index: usize) -> Self::State;
}

impl Space for usize {
    type State = usize;

    #[inline]
    fn state_count(self) -> Option<usize> {
        Some(self)
    }

    #[inline]
    fn index_of(self, state: usize) -> Option<usize> {
        (state < self).then_some(state)
    }

    #[inline]
    fn state_at(self, index: usize) -> usize {
        index
    }
}

/// The space of `false` and `true`, for a state that holds a flag.
///
/// ```
/// use grid_core::{bfs, Bool};
///
/// // Count up from 1 to 20, doubling at most once.
/// let search = bfs((21, Bool), [(1, false)], |(n, doubled)| {
///     let double = (!doubled).then_some((2 * n, true));
///     double.into_iter().chain([(n + 1, doubled)]).filter(|&(n, _)| n <= 20)
/// });
/// assert_eq!(search.distance_to(|(n, _)| n == 20), Some(10));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bool;

impl Space for Bool {
    type State = bool;

    #[inline]
    fn state_count(self) -> Option<usize> {
        Some(2)
    }

    #[inline]
    fn index_of(self, flag: bool) -> Option<usize> {
        Some(flag.into())
    }

    #[inline]
    fn state_at(self, index: usize) -> bool {
        index == 1
    }
}

impl<const N: usize> Space for [usize; N] {
    type State = [usize; N];

    /// `None` beyond `isize::MAX`, the limit of a `Vec`, also for cells that take no room.
    /// Stepping relies on that.
    #[inline]
    fn state_count(self) -> Option<usize> {
        let count = self.into_iter().try_fold(1, usize::checked_mul)?;
        (count <= isize::MAX as usize).then_some(count)
    }

    #[inline]
    fn index_of(self, at: [usize; N]) -> Option<usize> {
        (0..N).try_fold(0, |index, axis| {
            (at[axis] < self[axis]).then(|| index * self[axis] + at[axis])
        })
    }

    /// No division waits for another.
    #[inline]
    fn state_at(self, index: usize) -> [usize; N] {
        let (mut at, mut outer) = (strides(self), 0);
        for axis in 0..N {
            let whole = index / at[axis];
            (at[axis], outer) = (whole - outer * self[axis], whole);
        }
        at
    }
}

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline]
    fn state_count(self) -> Option<usize> {
        assert!(
            !A::GROWS && !B::GROWS,
            "`Hashed` cannot be part of a tuple: hash the whole state"
        );
        self.0.state_count()?.checked_mul(self.1.state_count()?)
    }

    #[inline]
    fn index_of(self, (a, b): Self::State) -> Option<usize> {
        Some(self.0.index_of(a)? * self.1.state_count()? + self.1.index_of(b)?)
    }

    #[inline]
    fn state_at(self, index: usize) -> Self::State {
        let inner = count(self.1);
        (
            self.0.state_at(index / inner),
            self.1.state_at(index % inner),
        )
    }
}

impl<A: Space, B: Space, C: Space> Space for (A, B, C) {
    type State = (A::State, B::State, C::State);

    #[inline]
    fn state_count(self) -> Option<usize> {
        ((self.0, self.1), self.2).state_count()
    }

    #[inline]
    fn index_of(self, (a, b, c): Self::State) -> Option<usize> {
        ((self.0, self.1), self.2).index_of(((a, b), c))
    }

    #[inline]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b), c) = ((self.0, self.1), self.2).state_at(index);
        (a, b, c)
    }
}

impl<A: Space, B: Space, C: Space, D: Space> Space for (A, B, C, D) {
    type State = (A::State, B::State, C::State, D::State);

    #[inline]
    fn state_count(self) -> Option<usize> {
        ((self.0, self.1, self.2), self.3).state_count()
    }

    #[inline]
    fn index_of(self, (a, b, c, d): Self::State) -> Option<usize> {
        ((self.0, self.1, self.2), self.3).index_of(((a, b, c), d))
    }

    #[inline]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b, c), d) = ((self.0, self.1, self.2), self.3).state_at(index);
        (a, b, c, d)
    }
}

/// The number of a cell that is known to be inside `shape`.
#[inline]
pub(crate) fn number<const N: usize>(shape: [usize; N], at: [usize; N]) -> usize {
    (0..N).fold(0, |index, axis| index * shape[axis] + at[axis])
}

/// What a step along each axis adds to the number of a cell.
#[inline]
pub(crate) fn strides<const N: usize>(shape: [usize; N]) -> [usize; N] {
    let mut strides = [1; N];
    for axis in (1..N).rev() {
        strides[axis - 1] = strides[axis] * shape[axis];
    }
    strides
}

/// The number of states, for callers to whom an overflow is a bug.
#[track_caller]
pub(crate) fn count(space: impl Space) -> usize {
    match space.state_count() {
        Some(count) => count,
        None => panic!("the size of {space:?} overflows"),
    }
}

/// The number of `state`, for callers to whom a state outside `space` is a bug.
#[inline]
#[track_caller]
pub(crate) fn index<S: Space>(space: S, state: S::State) -> usize {
    match space.index_of(state) {
        Some(index) => index,
        None => outside(&(space, state)),
    }
}

/// Given copies, the panic does not force the originals out of their registers.
#[cold]
#[inline(never)]
#[track_caller]
fn outside((space, state): &(impl Debug, impl Debug)) -> ! {
    panic!("{state:?} is outside the bounds {space:?}")
}
