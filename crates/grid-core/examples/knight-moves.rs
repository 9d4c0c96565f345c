//! Baekjoon 7562: the fewest knight moves between two squares.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::{Grid, Knight};

/// Reads the number of cases, and for each the board's side and two squares counted from 0.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    for _ in 0..reader.number("the number of cases", 0..=u32::MAX)? {
        let side = reader.number("the side", 4..=10_000)?;
        let board = Grid::filled([side, side], ());
        let start = reader.point(board.shape(), 0)?;
        let goal = reader.point(board.shape(), 0)?;

        let search = board.bfs([start], Knight, |_| true);
        let moves = search.distance_to(|at| at == goal);
        writeln!(out, "{}", moves.expect("a knight covers 4 x 4 and up"))?;
    }
    Ok(reader.finish()?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
