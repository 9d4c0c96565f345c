//! The puzzle.

use super::cells::Cells;
use super::tiny::TinyCells;

/// A cell's level, row and column, each counted from 0.
pub type Point = [usize; 3];

/// One building, from [`crate::for_each_building`].
#[derive(Clone, Debug)]
pub struct Building {
    pub(crate) shape: [usize; 3],
    pub(crate) open: Open,
    pub(crate) start: Point,
    pub(crate) exit: Point,
}

/// The cells that are not blocked.
#[derive(Clone, Debug)]
pub enum Open {
    Tiny(TinyCells),
    Any(Cells),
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
        (0..3).all(|axis| point[axis] < self.shape[axis])
            && match &self.open {
                Open::Tiny(cells) => cells.has(point),
                Open::Any(cells) => cells.has(cells.cell(point)),
            }
    }
}
