//! Rows and columns of a plane, and turning it over and round.

use crate::memory::room_for;
use crate::Grid;

impl<T> Grid<T, 2> {
    /// Makes a plane from its rows, such as the `Vec<Vec<char>>` that another reader gives.
    ///
    /// # Panics
    /// If the rows differ in length. The message names the row, counted from 0.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let table = Grid::from_rows(vec![vec![1, 2, 3], vec![4, 5, 6]]);
    /// assert_eq!((table.shape(), table[[1, 0]]), ([2, 3], 4));
    /// ```
    #[track_caller]
    pub fn from_rows(rows: Vec<Vec<T>>) -> Self {
        let shape @ [_, columns] = [rows.len(), rows.first().map_or(0, Vec::len)];
        if let Some(row) = rows.iter().position(|cells| cells.len() != columns) {
            let found = rows[row].len();
            panic!("row {row} has {found} cells, but row 0 has {columns}");
        }
        let mut cells = room_for(rows.len() * columns);
        rows.into_iter().for_each(|row| cells.extend(row));
        Self::if_filled(shape, cells).expect("every row is full")
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let table = Grid::from_vec([2, 3], vec![1, 2, 3, 4, 5, 6]).unwrap();
    /// assert_eq!(table.row(1), [4, 5, 6]);
    /// ```
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        let [rows, columns] = self.shape();
        assert!(row < rows, "there is no row {row} among {rows}");
        &self.cells()[row * columns..][..columns]
    }

    /// The cells of one column, from the top down.
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let table = Grid::from_vec([2, 3], vec![1, 2, 3, 4, 5, 6]).unwrap();
    /// assert!(table.column(1).eq(&[2, 5]));
    /// ```
    #[track_caller]
    pub fn column(
        &self,
        column: usize,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        let [rows, columns] = self.shape();
        assert!(
            column < columns,
            "there is no column {column} among {columns}"
        );
        (0..rows).map(move |row| &self[[row, column]])
    }

    /// Every [`row`](Self::row), from the top down.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let table = Grid::from_vec([2, 3], vec![1, 2, 3, 4, 5, 6]).unwrap();
    /// assert!(table.rows().map(|row| row.iter().sum::<i32>()).eq([6, 15]));
    /// ```
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.shape()[0]).map(|row| self.row(row))
    }

    /// Every [`column`](Self::column), from left to right.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let table = Grid::from_vec([2, 3], vec![1, 2, 3, 4, 5, 6]).unwrap();
    /// assert!(table.columns().map(|column| column.sum::<i32>()).eq([5, 7, 9]));
    /// ```
    pub fn columns(
        &self,
    ) -> impl DoubleEndedIterator<
        Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone,
    > + ExactSizeIterator
           + Clone {
        (0..self.shape()[1]).map(|column| self.column(column))
    }
}

impl<T: Clone> Grid<T, 2> {
    /// A copy whose rows are this grid's columns.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let tile = Grid::from_vec([2, 3], "abcdef".chars().collect()).unwrap();
    /// assert_eq!(tile.transposed().to_string(), "ad\nbe\ncf");
    /// ```
    #[must_use = "this makes a copy"]
    pub fn transposed(&self) -> Self {
        let [rows, columns] = self.shape();
        Grid::from_fn([columns, rows], |[row, column]| self[[column, row]].clone())
    }

    /// A copy turned clockwise by `quarter_turns`, or the other way if that is negative.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let tile = Grid::from_vec([2, 3], "abcdef".chars().collect()).unwrap();
    /// assert_eq!(tile.rotated(1).to_string(), "da\neb\nfc");
    /// assert_eq!(tile.rotated(-1).to_string(), "cf\nbe\nad");
    /// ```
    #[must_use = "this makes a copy"]
    pub fn rotated(&self, quarter_turns: i32) -> Self {
        match quarter_turns.rem_euclid(4) {
            0 => self.clone(),
            1 => self.transposed().into_mirrored(1),
            2 => self.mirrored(0).into_mirrored(1),
            _ => self.transposed().into_mirrored(0),
        }
    }
}

impl<T: Clone, const N: usize> Grid<T, N> {
    /// A copy with `axis` reversed. On a plane, 0 swaps top and bottom, and 1 left and right.
    ///
    /// # Panics
    /// If there is no such axis.
    ///
    /// ```
    /// # use grid_core::Grid;
    /// let tile = Grid::from_vec([2, 3], "abcdef".chars().collect()).unwrap();
    /// assert_eq!(tile.mirrored(0).to_string(), "def\nabc");
    /// assert_eq!(tile.mirrored(1).to_string(), "cba\nfed");
    /// ```
    #[must_use = "this makes a copy"]
    #[track_caller]
    pub fn mirrored(&self, axis: usize) -> Self {
        assert!(axis < N, "there is no axis {axis} among {N}");
        self.clone().into_mirrored(axis)
    }

    /// Reversing a block mirrors `axis` and all later axes. Reversing its parts restores those.
    fn into_mirrored(mut self, axis: usize) -> Self {
        if self.cells().is_empty() {
            return self;
        }
        let shape = self.shape();
        let part: usize = shape[axis + 1..].iter().product();
        for block in self.cells_mut().chunks_exact_mut(shape[axis] * part) {
            block.reverse();
            if part > 1 {
                block.chunks_exact_mut(part).for_each(<[T]>::reverse);
            }
        }
        self
    }
}
