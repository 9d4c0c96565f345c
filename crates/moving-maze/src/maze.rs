//! The puzzle, and how it is read.

use grid_core::input::scan::{Legend, Mark};
use grid_core::input::{InputError, Reader};

/// A cell's row and column, each counted from 0 at the top left.
pub type Point = [usize; 2];

/// The number of rows, and of columns.
pub const SIDE: usize = 8;
/// The bottom left cell.
pub const START: Point = [SIDE - 1, 0];
/// The top right cell.
pub const GOAL: Point = [0, SIDE - 1];

/// Walls are marks, so that each comes with its place in the text.
const LEGEND: Legend = Legend::new(b'.', "#");

/// The walls before the first of them falls.
#[derive(Clone, Copy, Debug)]
pub struct Maze {
    pub(crate) walls: u64,
}

impl Maze {
    /// Reads a whole input.
    pub fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let mut walls = 0;
        let on_wall = |wall: Mark| match wall.point {
            GOAL => Err(wall.place.expected("`.` on the goal", "`#`")),
            START => Err(wall.place.expected("`.` on the start", "`#`")),
            point => {
                walls |= board(point);
                Ok(())
            }
        };
        LEGEND.scan(reader, [SIDE, SIDE], |_| {}, on_wall)?;
        reader.finish()?;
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
