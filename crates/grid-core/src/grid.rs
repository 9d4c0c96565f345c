//! The dense grid.

use std::ops::{Index, IndexMut};

use crate::space::{self, Space};

/// A box of cells in `N` dimensions.
///
/// Shapes and positions are `[usize; N]`, outermost axis first: `[row, column]`, or
/// `[level, row, column]`. Cells are stored in *reading order*, the last axis changing fastest.
/// Each coordinate is checked against its own axis, so a position never slips into the next row.
///
/// ```
/// use grid_core::Grid;
///
/// let mut grid = Grid::from_vec([2, 3], "abcdef".chars().collect())?;
/// assert_eq!(grid[[1, 0]], 'd');
/// assert_eq!(grid.get([0, 3]), None);
///
/// grid[[1, 2]] = 'E';
/// assert_eq!(grid.find(|cell| cell.is_uppercase()), Some([1, 2]));
/// # Ok::<(), grid_core::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T, const N: usize> {
    shape: [usize; N],
    cells: Vec<T>,
}

/// The cells given to [`Grid::from_vec`] do not fill its shape exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cells} cells do not make a grid of shape {shape:?}")]
pub struct ShapeError {
    shape: Vec<usize>,
    cells: usize,
}

impl<T, const N: usize> Grid<T, N> {
    /// Makes a grid from its cells in reading order.
    ///
    /// # Errors
    /// If the number of cells is not the product of `shape`.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let error = Grid::from_vec([2, 3], vec![0; 5]).unwrap_err();
    /// assert_eq!(error.to_string(), "5 cells do not make a grid of shape [2, 3]");
    /// ```
    pub fn from_vec(shape: [usize; N], cells: Vec<T>) -> Result<Self, ShapeError> {
        let count = cells.len();
        Self::if_filled(shape, cells).ok_or_else(|| ShapeError {
            shape: shape.to_vec(),
            cells: count,
        })
    }

    pub(crate) fn if_filled(shape: [usize; N], cells: Vec<T>) -> Option<Self> {
        (shape.state_count() == Some(cells.len())).then_some(Self { shape, cells })
    }

    /// Makes a grid with `cell` everywhere.
    ///
    /// # Panics
    /// If the product of `shape` overflows.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let mut walls = Grid::filled([2, 2], false);
    /// walls[[1, 0]] = true;
    /// assert_eq!(walls.cells(), [false, false, true, false]);
    /// ```
    #[track_caller]
    pub fn filled(shape: [usize; N], cell: T) -> Self
    where
        T: Clone,
    {
        Self {
            shape,
            cells: vec![cell; space::count(shape)],
        }
    }

    /// Makes a grid by calling `cell_at` for each position in reading order.
    ///
    /// # Panics
    /// If the product of `shape` overflows.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let grid = Grid::from_fn([2, 3], |[row, column]| 10 * row + column);
    /// assert_eq!(grid.cells(), [0, 1, 2, 10, 11, 12]);
    /// ```
    #[track_caller]
    pub fn from_fn(shape: [usize; N], mut cell_at: impl FnMut([usize; N]) -> T) -> Self {
        let mut cells = Vec::with_capacity(space::count(shape));
        for row in Positions::new(shape).rows() {
            cells.extend(row.map(&mut cell_at));
        }
        Self { shape, cells }
    }

    /// The length of each axis, outermost first.
    pub fn shape(&self) -> [usize; N] {
        self.shape
    }

    /// All cells in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// All cells in reading order, to change in place.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The cell at `at`, or `None` outside the grid. Indexing panics there instead.
    #[inline]
    pub fn get(&self, at: [usize; N]) -> Option<&T> {
        self.cells.get(self.shape.index_of(at)?)
    }

    /// The cell at `at` to change in place, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, at: [usize; N]) -> Option<&mut T> {
        self.cells.get_mut(self.shape.index_of(at)?)
    }

    /// Every position in reading order. The iterator does not borrow the grid.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let mut grid = Grid::filled([2, 2], 0);
    /// for at @ [row, column] in grid.positions() {
    ///     grid[at] = row + column;
    /// }
    /// assert_eq!(grid.cells(), [0, 1, 1, 2]);
    /// ```
    pub fn positions(&self) -> Positions<N> {
        Positions::new(self.shape)
    }

    /// Every cell with its position, in reading order.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let heights = Grid::from_vec([2, 2], vec![3, 1, 9, 4]).unwrap();
    /// assert_eq!(heights.iter().max_by_key(|&(_, height)| height), Some(([1, 0], &9)));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], &T)> {
        let columns = self.shape.last().map_or(1, |&columns| columns.max(1));
        let rows = self.positions().rows().zip(self.cells.chunks(columns));
        rows.flat_map(|(positions, cells)| positions.zip(cells))
    }

    /// The position of the first cell that is `wanted`, in reading order.
    pub fn find(&self, wanted: impl FnMut(&T) -> bool) -> Option<[usize; N]> {
        let index = self.cells.iter().position(wanted)?;
        Some(self.shape.state_at(index))
    }

    /// The positions of all cells that are `wanted`, in reading order.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let forest = Grid::from_vec([2, 2], "*..*".chars().collect()).unwrap();
    /// let fires: Vec<_> = forest.find_all(|&cell| cell == '*').collect();
    /// assert_eq!(fires, [[0, 0], [1, 1]]);
    /// ```
    pub fn find_all<'a>(
        &'a self,
        mut wanted: impl FnMut(&T) -> bool + 'a,
    ) -> impl Iterator<Item = [usize; N]> + 'a {
        let cells = self.cells.iter().enumerate();
        cells
            .filter(move |(_, cell)| wanted(cell))
            .map(|(index, _)| self.shape.state_at(index))
    }

    /// A grid of the same shape with every cell converted.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let maze = Grid::from_vec([1, 3], vec!['.', '#', '.']).unwrap();
    /// assert_eq!(maze.map(|&cell| cell == '#').cells(), [false, true, false]);
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U, N> {
        Grid {
            shape: self.shape,
            cells: self.cells.iter().map(convert).collect(),
        }
    }
}

impl<T, const N: usize> Index<[usize; N]> for Grid<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, at: [usize; N]) -> &T {
        let index = space::index(self.shape, at);
        // SAFETY: `index` is below the product of the shape, and every constructor makes that the
        // number of cells. Checking again would cost a search several percent.
        unsafe { self.cells.get_unchecked(index) }
    }
}

impl<T, const N: usize> IndexMut<[usize; N]> for Grid<T, N> {
    #[inline]
    fn index_mut(&mut self, at: [usize; N]) -> &mut T {
        &mut self.cells[space::index(self.shape, at)]
    }
}

/// The iterator of [`Grid::positions`].
#[derive(Clone, Debug)]
pub struct Positions<const N: usize> {
    shape: [usize; N],
    upcoming: [usize; N],
    remaining: usize,
}

impl<const N: usize> Positions<N> {
    #[track_caller]
    fn new(shape: [usize; N]) -> Self {
        Self {
            shape,
            upcoming: [0; N],
            remaining: space::count(shape),
        }
    }

    /// What is left, in runs along the last axis. The compiler can vectorise a loop over one.
    fn rows(mut self) -> impl Iterator<Item = impl Iterator<Item = [usize; N]>> {
        std::iter::from_fn(move || {
            let first = (self.remaining > 0).then_some(self.upcoming)?;
            let more = (N.checked_sub(1)).map_or(0, |last| self.shape[last] - first[last] - 1);
            let along = move |steps: usize| {
                std::array::from_fn(|axis| first[axis] + steps * usize::from(axis + 1 == N))
            };
            (self.upcoming, self.remaining) = (along(more), self.remaining - more);
            self.next();
            Some((0..more + 1).map(along))
        })
    }
}

impl<const N: usize> Iterator for Positions<N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        self.remaining = self.remaining.checked_sub(1)?;
        let at = self.upcoming;
        for axis in (0..N).rev() {
            self.upcoming[axis] += 1;
            if self.upcoming[axis] < self.shape[axis] {
                break;
            }
            self.upcoming[axis] = 0;
        }
        Some(at)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }

    fn fold<B, F: FnMut(B, [usize; N]) -> B>(self, first: B, combine: F) -> B {
        self.rows().flatten().fold(first, combine)
    }
}

impl<const N: usize> ExactSizeIterator for Positions<N> {}
