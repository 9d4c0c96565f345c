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

impl<const N: usize> Space for [usize; N] {
    type State = [usize; N];

    #[inline]
    fn state_count(self) -> Option<usize> {
        // The limit of a `Vec`, here also for cells that take no room. Stepping relies on it.
        let count = self.into_iter().try_fold(1, usize::checked_mul)?;
        (count <= isize::MAX as usize).then_some(count)
    }

    #[inline]
    fn index_of(self, at: [usize; N]) -> Option<usize> {
        let mut index = 0;
        for axis in 0..N {
            if at[axis] >= self[axis] {
                return None;
            }
            index = index * self[axis] + at[axis];
        }
        Some(index)
    }

    #[inline]
    fn state_at(self, mut index: usize) -> [usize; N] {
        let mut at = [0; N];
        for axis in (0..N).rev() {
            at[axis] = index % self[axis];
            index /= self[axis];
        }
        at
    }
}

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline]
    fn state_count(self) -> Option<usize> {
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
        // Given copies, the panic does not force the originals out of their registers.
        None => outside(&(space, state)),
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn outside((space, state): &(impl Debug, impl Debug)) -> ! {
    panic!("{state:?} is outside the bounds {space:?}")
}
