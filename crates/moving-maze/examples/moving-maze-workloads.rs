//! The inputs of `benches/moving-maze.toml` and their answers, for `cargo xtask bench`.
//!
//! The answers come from a plain solver that shares no code with the solution.

use std::io::{self, Write};
use std::{env, fs, iter};

use fastrand::Rng;
use itertools::{iproduct, Itertools};

const SIDE: usize = 8;

type Maze = [[u8; SIDE]; SIDE];

fn main() -> io::Result<()> {
    let arguments = env::args().skip(1).collect_tuple();
    let (seed, name, answer_file) = arguments.expect("usage: SEED NAME ANSWER_FILE");
    let rng = &mut Rng::with_seed(seed.parse().expect("SEED is a number"));
    let maze = match name.as_str() {
        "bare" => [[b'.'; SIDE]; SIDE],
        "late-escape" => longest(rng, true),
        "late-crush" => longest(rng, false),
        _ => panic!("no workload is called `{name}`"),
    };
    fs::write(answer_file, format!("{}\n", u8::from(play(&maze).0)))?;
    io::stdout().write_all(&maze.map(|row| [&row[..], b"\n"].concat()).concat())
}

/// Whether the walker escapes, and for how many seconds a wall is above every survivor.
fn play(maze: &Maze) -> (bool, usize) {
    let is_wall = |row: usize, column: usize, second| {
        row.checked_sub(second)
            .is_some_and(|row: usize| maze[row][column] == b'#')
    };
    let cells = || iproduct!(0..SIDE, 0..SIDE);
    let mut walkers = vec![(SIDE - 1, 0)];
    let mut undecided = 0;
    // By then all walls have fallen out, and a survivor walks to the goal at leisure.
    for second in 0..SIDE {
        let top_wall = cells().find(|&(row, column)| is_wall(row, column, second));
        undecided += usize::from(
            walkers
                .first()
                .zip(top_wall)
                .is_some_and(|(a, b)| b.0 < a.0),
        );
        let is_next = |&(row, column): &(usize, usize)| {
            let is_near = |at: &(usize, usize)| at.0.abs_diff(row).max(at.1.abs_diff(column)) <= 1;
            !is_wall(row, column, second)
                && !is_wall(row, column, second + 1)
                && walkers.iter().any(is_near)
        };
        walkers = cells().filter(is_next).collect();
    }
    (!walkers.is_empty(), undecided)
}

fn longest(rng: &mut Rng, escapes: bool) -> Maze {
    let random = iter::repeat_with(|| {
        let wall_percent = rng.u32(10..60);
        let mut cell = |_| {
            if rng.u32(..100) < wall_percent {
                b'#'
            } else {
                b'.'
            }
        };
        let mut maze: Maze = [(); SIDE].map(|()| [(); SIDE].map(&mut cell));
        (maze[SIDE - 1][0], maze[0][SIDE - 1]) = (b'.', b'.');
        (play(&maze), maze)
    });
    let fitting = random
        .filter(|(outcome, _)| outcome.0 == escapes)
        .take(5000);
    fitting.max().expect("there are 5,000").1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_gap_within_reach_lets_the_walker_out() {
        let escapes = |row: usize, walls: &[u8; SIDE]| {
            let mut maze = [[b'.'; SIDE]; SIDE];
            maze[row] = *walls;
            play(&maze).0
        };
        assert!(escapes(6, b"#.######"));
        assert!(!escapes(6, b"##.#####"));
        assert!(!escapes(1, b"########"));
        assert!(escapes(0, b"#######."));
    }
}
