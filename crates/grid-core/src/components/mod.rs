//! Connected regions: finding them all, or filling one.

mod group;
mod runs;

use crate::bits::{ones, WORD};
use crate::{space, Grid, Moves, Space};
use group::group;
use runs::Runs;

/// The connected groups of cells, from [`Grid::components`] or [`Grid::regions`].
///
/// They are numbered from 0, in the reading order of their first cells.
///
/// ```
/// # use grid_core::{Faces, Grid};
/// let sea = Grid::from_vec([6], "##..#.".chars().collect()).unwrap();
/// let islands = sea.components(Faces, |&cell| cell == '#');
///
/// assert_eq!(islands.sizes(), [2, 1]);
/// assert_eq!(islands.label([4]), Some(1));
/// assert_eq!(islands.label([2]), None);
/// ```
#[derive(Clone, Debug)]
pub struct Components<const N: usize> {
    shape: [usize; N],
    runs: Runs,
    /// The component of each run.
    labels: Vec<u32>,
    sizes: Vec<usize>,
}

impl<const N: usize> Components<N> {
    /// The number of the component that holds `at`, or `None` if that cell is not open.
    ///
    /// # Panics
    /// If `at` is outside the grid.
    #[track_caller]
    pub fn label(&self, at: [usize; N]) -> Option<usize> {
        let index = space::index(self.shape, at);
        let is_open = self.runs.open.window(index) & 1 == 1;
        is_open.then(|| self.labels[self.runs.number(index) as usize] as usize)
    }

    /// One value for each component: `first`, combined with its cells' positions in reading order.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let depths = Grid::from_vec([5], vec![3, 4, 0, 0, 5]).unwrap();
    /// let lakes = depths.components(Faces, |&depth| depth > 0);
    /// assert_eq!(lakes.fold(0, |volume, at| volume + depths[at]), [7, 5]);
    /// ```
    pub fn fold<A: Clone>(&self, first: A, mut combine: impl FnMut(A, [usize; N]) -> A) -> Vec<A> {
        let mut values = vec![Some(first); self.sizes.len()];
        let (runs, mut run) = (&self.runs, 0);
        for (word, (&open, firsts)) in runs.open.0.iter().zip(&runs.firsts.0).enumerate() {
            for place in ones(open) {
                run += (firsts >> place & 1) as usize;
                let value = &mut values[self.labels[run - 1] as usize];
                let at = self.shape.state_at(word * WORD + place);
                *value = value.take().map(|value| combine(value, at));
            }
        }
        values.into_iter().flatten().collect()
    }

    /// How many cells each component has. Its length is the number of components.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

impl<T, const N: usize> Grid<T, N> {
    /// Groups the open cells that moves connect. A one-way move connects both its ends.
    ///
    /// Takes nearly linear time, under three bits a cell, and four bytes for each run of open cells
    /// along the last axis. If no move goes one step along that axis, each open cell is a run.
    ///
    /// # Panics
    /// If there are 2^32 runs or more.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid, King};
    /// let board = Grid::from_vec([2, 2], vec![1, 0, 0, 1]).unwrap();
    /// assert_eq!(board.components(Faces, |&cell| cell == 1).sizes(), [1, 1]);
    /// assert_eq!(board.components(King, |&cell| cell == 1).sizes(), [2]);
    /// ```
    pub fn components(&self, moves: impl Moves<N>, is_open: impl Fn(&T) -> bool) -> Components<N> {
        group(self, moves, is_open, |_, _| true)
    }

    /// Like [`components`](Self::components), but groups every cell with its equal neighbours.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let colours = Grid::from_vec([2, 3], "RRGBGG".chars().collect()).unwrap();
    /// assert_eq!(colours.regions(Faces).sizes(), [2, 3, 1]);
    /// ```
    pub fn regions(&self, moves: impl Moves<N>) -> Components<N>
    where
        T: PartialEq,
    {
        group(self, moves, |_| true, T::eq)
    }

    /// Paints the cell at `start`, and every equal cell that moves over such cells lead to.
    /// Returns how many cells changed, and takes time in proportion.
    ///
    /// # Panics
    /// If `start` is outside the grid.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let mut field = Grid::from_vec([2, 4], "..#..#..".chars().collect()).unwrap();
    /// assert_eq!(field.flood_fill([0, 0], Faces, '~'), 3);
    /// assert_eq!(field.to_string(), "~~#.\n~#..");
    /// ```
    #[track_caller]
    pub fn flood_fill(&mut self, start: [usize; N], moves: impl Moves<N>, paint: T) -> usize
    where
        T: Clone + PartialEq,
    {
        let old = std::mem::replace(&mut self[start], paint.clone());
        if old == paint {
            return 0;
        }
        let (mut painted, mut pending) = (0, vec![start]);
        while let Some(from) = pending.pop() {
            painted += 1;
            for to in self.neighbours(from, moves) {
                if self[to] == old {
                    self[to] = paint.clone();
                    pending.push(to);
                }
            }
        }
        painted
    }
}
