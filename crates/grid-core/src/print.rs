//! Printing grids as judges lay them out.

use std::fmt::{self, Display, Formatter};

use crate::Grid;

/// Prints a row a line, with a blank line between levels and no newline at the end.
/// A width or precision applies to each cell.
///
/// ```
/// # use grid_core::Grid;
/// let tower = Grid::from_vec([2, 2, 2], "S.#.##.E".chars().collect()).unwrap();
/// assert_eq!(tower.to_string(), "S.\n#.\n\n##\n.E");
///
/// let table = Grid::from_vec([2, 2], vec![1, 20, -3, 4]).unwrap();
/// assert_eq!(format!("{table:3}"), "  1 20\n -3  4");
/// ```
impl<T: Display, const N: usize> Display for Grid<T, N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.separated_by("").fmt(out)
    }
}

impl<T: Display, const N: usize> Grid<T, N> {
    /// Prints like the grid itself, with `separator` between the cells of a row.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let maze = Grid::from_vec([2, 3], ".#....".chars().collect()).unwrap();
    /// let distances = maze.bfs([[0, 0]], Faces, |&cell| cell == '.').distances().to_grid();
    /// let answer = distances.map(|distance| distance.map_or(-1, |moves| moves as i64));
    /// assert_eq!(answer.separated_by(" ").to_string(), "0 -1 4\n1 2 3");
    /// ```
    pub fn separated_by<'a>(&'a self, separator: &'a str) -> impl Display + 'a {
        Separated {
            grid: self,
            separator,
        }
    }
}

struct Separated<'a, T, const N: usize> {
    grid: &'a Grid<T, N>,
    separator: &'a str,
}

impl<T: Display, const N: usize> Display for Separated<'_, T, N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (at, cell) in self.grid.iter() {
            let axes_restarted = at.iter().rev().take_while(|&&index| index == 0).count();
            out.write_str(match axes_restarted {
                all if all == N => "",
                0 => self.separator,
                1 => "\n",
                _ => "\n\n",
            })?;
            cell.fmt(out)?;
        }
        Ok(())
    }
}
