//! Prints a maze for `cargo xtask stress`, given `SEED SIZE`. SIZE is how many rows have walls.

use fastrand::Rng;
use itertools::Itertools;
use moving_maze::{GOAL, SIDE, START};

fn main() {
    let argument = |at| std::env::args().nth(at)?.parse::<u64>().ok();
    let rng = &mut Rng::with_seed(argument(1).expect("usage: SEED SIZE"));
    let size = argument(2).map_or(SIDE, |size| size.min(SIDE as u64) as usize);

    let mut maze = [['.'; SIDE]; SIDE];
    let percent = rng.u32(10..60);
    for row in rng.choose_multiple(0..SIDE, size) {
        if rng.u8(..4) == 0 {
            // One gap makes the walker be at the right place at the right second.
            maze[row] = ['#'; SIDE];
            maze[row][rng.usize(..SIDE)] = '.';
        } else {
            maze[row].fill_with(|| if rng.u32(..100) < percent { '#' } else { '.' });
        }
    }
    for [row, column] in [START, GOAL] {
        maze[row][column] = '.';
    }
    println!("{}", maze.iter().map(String::from_iter).format("\n"));
}
