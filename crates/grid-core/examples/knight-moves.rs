//! Baekjoon 7562: the fewest knight moves between two squares, for many boards.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    for _ in 0..reader.value::<u32>()? {
        let side = reader.number("the side", 4..=10_000)?;
        let board = Grid::filled([side, side], ());
        let start = reader.point(board.shape(), 0)?;
        let goal = reader.point(board.shape(), 0)?;
        let search = board.bfs([start], Knight, |_| true);
        out.line(search.distance(goal).otherwise(-1))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    shell::run(solve)
}
