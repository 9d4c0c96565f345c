//! The puzzle, and how it is read.

use grid_core::input::{InputError, Legend, Reader};

/// A cell's row and column, each counted from 0 at the top left.
pub type Point = [usize; 2];

/// The number of rows, and of columns.
pub const SIDE: usize = 8;
/// The bottom left cell.
pub const START: Point = [SIDE - 1, 0];
/// The top right cell.
pub const GOAL: Point = [0, SIDE - 1];

const LEGEND: Legend = Legend::new(b'.', "").with_wall(b'#');

/// The walls before the first of them falls.
#[derive(Clone, Copy, Debug)]
pub struct Maze {
    pub(crate) walls: u64,
}

impl Maze {
    /// Reads a whole input.
    pub fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let cells = reader.symbol_grid([SIDE, SIDE], LEGEND)?;
        for (corner, wanted) in [(GOAL, "`.` on the goal"), (START, "`.` on the start")] {
            if let ('#', place) = cells[corner] {
                return Err(place.expected(wanted, "`#`"));
            }
        }
        reader.end_rows(LEGEND)?;
        reader.finish()?;
        let is_wall = cells.cells().iter().map(|&(symbol, _)| symbol == '#');
        let walls = is_wall.rfold(0, |walls, is_wall| walls << 1 | u64::from(is_wall));
        Ok(Self { walls })
    }

    /// Whether a wall is at `point` after `seconds` seconds. None is outside the maze.
    pub fn has_wall(self, [row, column]: Point, seconds: usize) -> bool {
        (seconds..SIDE).contains(&row)
            && column < SIDE
            && self.walls & board([row - seconds, column]) != 0
    }
}

/// The board that holds only this cell. A board has a byte for each row, the top row lowest.
pub(crate) fn board([row, column]: Point) -> u64 {
    1 << (row * SIDE + column)
}
