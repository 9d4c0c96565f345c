//! Baekjoon 1261: cross a maze breaking the fewest walls. Walking is free, so it is a 0-1 search.

use std::io::Write;

use grid_core::input::{Digit, Reader};
use grid_core::shell::{self, Failure};
use grid_core::{bfs01, Faces, Grid};

/// Reads `columns rows` and rows of digits (1 is a wall); prints how many walls must go.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let [columns, rows] = reader.value()?;
    let maze: Grid<Digit, 2> = reader.grid([rows, columns])?;

    let search = bfs01(maze.shape(), [[0, 0]], |at| {
        maze.neighbours(at, Faces)
            .map(|to| (to, maze[to] == Digit(1)))
    });
    let broken = search.distance_to(|at| at == [rows - 1, columns - 1]);
    Ok(writeln!(out, "{}", broken.expect("any wall can break"))?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
