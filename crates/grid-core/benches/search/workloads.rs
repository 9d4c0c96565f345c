//! Seeded puzzles. Each starts in the first cell and ends in the last.

use fastrand::Rng;
use grid_core::Grid;

pub const WALL: u8 = b'#';
pub const KEY_SETS: usize = 64;

/// Random walls, but none near the start or the goal.
pub fn maze<const N: usize>(shape: [usize; N], walls: f64) -> Grid<u8, N> {
    let mut rng = Rng::with_seed(1);
    Grid::from_fn(shape, |at| {
        let near_a_corner =
            (0..N).all(|axis| at[axis] < 4) || (0..N).all(|axis| at[axis] + 4 >= shape[axis]);
        if !near_a_corner && rng.f64() < walls {
            WALL
        } else {
            b'.'
        }
    })
}

/// A maze with the keys `a` to `f` and their doors `A` to `F` strewn about. Keys are common
/// enough that most sets of them occur all over the maze, so most states get searched.
pub fn vault(side: usize) -> Grid<u8, 2> {
    let mut rng = Rng::with_seed(2);
    maze([side; 2], 0.2).map(|&cell| match rng.u8(..200) {
        key @ 0..=5 if cell != WALL => b'a' + key,
        door @ 6..=11 if cell != WALL => b'A' + door - 6,
        _ => cell,
    })
}

/// The keys held after entering `cell`, or `None` if it cannot be entered.
#[inline]
pub fn enter(cell: u8, keys: usize) -> Option<usize> {
    match cell {
        WALL => None,
        b'a'..=b'f' => Some(keys | 1 << (cell - b'a')),
        b'A'..=b'F' => (keys >> (cell - b'A') & 1 == 1).then_some(keys),
        _ => Some(keys),
    }
}

/// Entering a cell costs from 1 to 9.
pub fn tolls(side: usize) -> Grid<u8, 2> {
    let mut rng = Rng::with_seed(3);
    Grid::from_fn([side; 2], |_| rng.u8(1..=9))
}
