//! The puzzle.

use super::cells::Cells;

/// A cell's level, row and column, each counted from 0.
pub type Point = [usize; 3];

/// One building, from [`crate::for_each_building`].
#[derive(Clone, Debug)]
pub struct Building {
    pub(crate) shape: [usize; 3],
    /// The cells that are not blocked.
    pub(crate) open: Cells,
    pub(crate) start: Point,
    pub(crate) exit: Point,
}

impl Building {
    /// The number of levels, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// Where the walker starts.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the exit is.
    pub fn exit(&self) -> Point {
        self.exit
    }

    /// Whether `point` is inside the building and not blocked.
    pub fn is_open(&self, point: Point) -> bool {
        (0..3).all(|axis| point[axis] < self.shape[axis]) && self.open.has(self.open.cell(point))
    }
}
