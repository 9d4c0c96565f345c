//! Baekjoon 17114: ripeness spreads from many tomatoes at once, in 11 dimensions.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::{Faces, Grid};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;

/// Reads 11 sides and the cells (1 ripe, 0 unripe, -1 empty); prints the days until all are ripe.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let mut shape: [usize; 11] = reader.value()?;
    // The judge gives the innermost axis first.
    shape.reverse();
    let store: Grid<i8, 11> = reader.grid(shape)?;

    let ripe = store.find_all(|&cell| cell == RIPE);
    let days = store.bfs(ripe, Faces, |&cell| cell == UNRIPE).distances();
    let mut unripe = store.find_all(|&cell| cell == UNRIPE);
    if unripe.all(|at| days.to(at).is_some()) {
        Ok(writeln!(out, "{}", days.max().unwrap_or(0))?)
    } else {
        Ok(writeln!(out, "-1")?)
    }
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
