//! The open cells that a search has yet to reach.

use crate::building::{Building, Layout, Point, WORD};

/// The number of a cell's bit in [`Unvisited::words`].
pub type Cell = usize;

/// A copy of a building's bits, with a blocked level added below and above.
pub struct Unvisited {
    pub words: Vec<u32>,
    /// The words in each added level.
    pub margin: usize,
    layout: Layout,
}

impl Unvisited {
    pub fn new(
        &Building {
            layout, ref open, ..
        }: &Building,
    ) -> Self {
        let margin = layout.strides[0].div_ceil(WORD);
        let mut words = vec![0; open.len() + 2 * margin];
        words[margin..][..open.len()].copy_from_slice(open);
        Self {
            words,
            margin,
            layout,
        }
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.margin * WORD + self.layout.bit(point)
    }

    /// What to add to a cell for each of the six moves.
    pub fn moves(&self) -> [isize; 6] {
        let [level, row, _] = self.layout.strides.map(|stride| stride as isize);
        [-level, -row, -1, 1, row, level]
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.words[cell / WORD] >> (cell % WORD) & 1 == 1
    }

    /// Visits `cell`, and says whether it was open and unvisited.
    pub fn take(&mut self, cell: Cell) -> bool {
        let was_unvisited = self.has(cell);
        self.words[cell / WORD] &= !(1 << (cell % WORD));
        was_unvisited
    }

    /// Visits the unvisited neighbours of `frontier`, and lists them in `next`.
    pub fn take_neighbours(&mut self, frontier: &[Cell], next: &mut Vec<Cell>) {
        let moves = self.moves();
        let mut count = 0;
        for cell in frontier {
            if next.len() < count + 6 {
                next.resize(count + 32, 0);
            }
            for step in moves {
                // Walls are hard to predict, so this has no branch: it lists every neighbour,
                // and counts only those to keep.
                let neighbour = cell.wrapping_add_signed(step);
                next[count] = neighbour;
                count += usize::from(self.take(neighbour));
            }
        }
        next.truncate(count);
    }
}
