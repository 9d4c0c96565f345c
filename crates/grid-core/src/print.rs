//! Printing grids as judges lay them out.

use std::fmt::{self, Display, Formatter, Write};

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

impl<T, const N: usize> Grid<T, N> {
    /// Each row, with the line ends that come before it.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&'static str, &[T])> {
        let mut sides = self.shape().into_iter().rev();
        let (columns, rows_a_level) = (sides.next().unwrap_or(1), sides.next().unwrap_or(1));
        let rows = self.cells().chunks(columns.max(1)).enumerate();
        rows.map(move |(number, cells)| match number {
            0 => ("", cells),
            _ if number % rows_a_level == 0 => ("\n\n", cells),
            _ => ("\n", cells),
        })
    }
}

struct Separated<'a, T, const N: usize> {
    grid: &'a Grid<T, N>,
    separator: &'a str,
}

impl<T: Display, const N: usize> Display for Separated<'_, T, N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut text = Text(String::new());
        for (before, cells) in self.grid.lines() {
            out.write_str(before)?;
            let separator = self.separator;
            let row = Row { cells, separator };
            if has_options(out) {
                row.fmt(out)?;
            } else {
                // Each write to `out` may be a long chain of calls, so make one for the whole row.
                text.0.clear();
                write!(text, "{row}")?;
                out.write_str(&text.0)?;
            }
        }
        Ok(())
    }
}

/// Whether the format is more than `{}`. Options cannot be handed on to another formatter.
fn has_options(out: &Formatter) -> bool {
    let has_size = out.width().is_some() || out.precision().is_some() || out.align().is_some();
    has_size || out.alternate() || out.sign_plus() || out.sign_minus() || out.sign_aware_zero_pad()
}

struct Row<'a, T> {
    cells: &'a [T],
    separator: &'a str,
}

impl<T: Display> Display for Row<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.separator.is_empty() {
            return self.cells.iter().try_for_each(|cell| cell.fmt(out));
        }
        for (column, cell) in self.cells.iter().enumerate() {
            if column > 0 {
                out.write_str(self.separator)?;
            }
            cell.fmt(out)?;
        }
        Ok(())
    }
}

/// A `String` that is quicker at taking one ASCII character.
struct Text(String);

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }

    fn write_char(&mut self, next: char) -> fmt::Result {
        #[inline(never)]
        fn write_any(text: &mut String, next: char) -> fmt::Result {
            text.write_char(next)
        }
        // Known to fit, this push compiles to one store.
        match next.is_ascii() && self.0.len() < self.0.capacity() {
            true => self.0.write_char(next),
            false => write_any(&mut self.0, next),
        }
    }
}
