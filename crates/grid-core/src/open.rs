//! The neighbours whose cells pass a test.

use crate::bits::WORD;
use crate::{Grid, Moves, Neighbours};

/// With more directions, testing them all at once beats a mispredicted branch on each.
const FEW: usize = 8;

impl<T, const N: usize> Grid<T, N> {
    /// The [`neighbours`](Self::neighbours) whose cells are open, in the same order.
    ///
    /// With a long list of moves, this is quicker than `filter`.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let maze = Grid::from_vec([2, 2], ".#..".chars().collect()).unwrap();
    /// assert!(maze.open_neighbours([0, 0], Faces, |&cell| cell == '.').eq([[1, 0]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn open_neighbours<'a>(
        &'a self,
        from: [usize; N],
        moves: impl Moves<N> + 'a,
        mut is_open: impl FnMut(&T) -> bool + 'a,
    ) -> impl Iterator<Item = [usize; N]> + 'a {
        Open {
            all: self.neighbours(from, moves),
            is_open: move |&to: &_| is_open(&self[to]),
            directions: moves.directions(),
            tested: 0,
            passed: 0,
        }
    }
}

struct Open<M, F, const N: usize> {
    all: Neighbours<M, N>,
    is_open: F,
    directions: usize,
    /// Directions are tested a word at a time. `passed` has a bit for each of the last word.
    tested: usize,
    passed: u64,
}

impl<M: Moves<N>, F: FnMut(&[usize; N]) -> bool, const N: usize> Iterator for Open<M, F, N> {
    type Item = [usize; N];

    #[inline(always)]
    fn next(&mut self) -> Option<[usize; N]> {
        if self.directions <= FEW {
            return self.all.find(&mut self.is_open);
        }
        while self.passed == 0 {
            if self.tested >= self.directions {
                return None;
            }
            for direction in (self.tested..self.directions.min(self.tested + WORD)).rev() {
                let to = self.all.toward(direction);
                self.passed = 2 * self.passed + u64::from(to.is_some_and(|to| (self.is_open)(&to)));
            }
            self.tested += WORD;
        }
        let place = self.passed.trailing_zeros() as usize;
        self.passed &= self.passed - 1;
        self.all.toward(self.tested - WORD + place)
    }

    #[inline(always)]
    fn fold<B, G: FnMut(B, [usize; N]) -> B>(mut self, first: B, visit: G) -> B {
        match self.directions <= FEW {
            true => self.all.filter(self.is_open).fold(first, visit),
            false => std::iter::from_fn(|| self.next()).fold(first, visit),
        }
    }
}
