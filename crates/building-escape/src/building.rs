//! A building as a string of bits, one for each cell.

/// A cell's level, row and column, each counted from 0.
pub type Point = [usize; 3];

/// The bits in a word of [`Building::open`].
pub(crate) const WORD: usize = u32::BITS as usize;

/// Past this many rows, a whole word for each narrow row would waste too much memory.
const MOST_ROW_MASKS: usize = 1 << 16;

/// One building, from [`for_each_building`](crate::for_each_building).
#[derive(Clone, Debug)]
pub struct Building {
    pub(crate) layout: Layout,
    /// A set bit for each cell that is not blocked.
    pub(crate) open: Vec<u32>,
    pub(crate) start: Point,
    pub(crate) exit: Point,
}

impl Building {
    /// The number of levels, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        self.layout.shape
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
        (0..3).all(|axis| point[axis] < self.layout.shape[axis]) && {
            let bit = self.layout.bit(point);
            self.open[bit / WORD] >> (bit % WORD) & 1 == 1
        }
    }
}

/// Which bit stands for which cell.
///
/// Cells come in reading order, with at least one blocked bit after each row and one blocked row
/// after each level. So a move is one addition, and cannot wrap into the next row or level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub shape: [usize; 3],
    /// The bits from a cell to the next level, row and column.
    pub strides: [usize; 3],
}

impl Layout {
    pub fn new(shape: [usize; 3]) -> Self {
        let [levels, rows, columns] = shape;
        let strides = if columns < WORD && levels * rows <= MOST_ROW_MASKS {
            // An odd number of words a level keeps the colouring in `fast::sweep` simple.
            [((rows + 1) | 1) * WORD, WORD, 1]
        } else {
            [(rows + 1) * (columns + 1), columns + 1, 1]
        };
        Self { shape, strides }
    }

    /// Whether each row is one word, and each level an odd number of them. So it is with every
    /// building on the judge.
    pub fn has_row_masks(self) -> bool {
        self.strides[1] == WORD && self.strides[0] / WORD % 2 == 1
    }

    pub fn bit(self, [level, row, column]: Point) -> usize {
        level * self.strides[0] + row * self.strides[1] + column
    }
}
