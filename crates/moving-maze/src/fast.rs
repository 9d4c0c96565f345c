//! The fast solver: every cell where the walker can be, as one 64-bit board.

use crate::maze::{board, Maze, SIDE, START};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << (SIDE - 1);

/// Whether the walker can reach the goal.
pub fn can_escape(maze: Maze) -> bool {
    let mut walls = maze.walls;
    // Nobody gets past a full row, and it sweeps everything below it.
    if walls.to_le_bytes().contains(&u8::MAX) {
        return false;
    }
    let mut walkers = board(START);
    while walkers != 0 {
        if top_row(walkers) <= top_row(walls) {
            return true;
        }
        let fallen = walls << SIDE;
        walkers = spread(walkers) & !walls & !fallen;
        walls = fallen;
    }
    false
}

/// The first row that holds a cell, or 8 on an empty board.
fn top_row(cells: u64) -> usize {
    cells.trailing_zeros() as usize / SIDE
}

/// The cells and their eight neighbours.
fn spread(cells: u64) -> u64 {
    // Without the masks, a shift would carry an edge cell into the next row.
    let wide = cells | (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1;
    wide | wide << SIDE | wide >> SIDE
}
