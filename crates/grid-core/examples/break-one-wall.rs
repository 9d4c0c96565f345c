//! Baekjoon 2206: count the cells on a shortest route that breaks at most one wall, a `1`.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape @ [rows, columns] = reader.value()?;
    let maze: Grid<Digit, 2> = reader.grid(shape)?;
    let search = maze.bfs_with(2, [([0, 0], 0)], Faces, |broken, wall| {
        Some(broken + usize::from(wall.0)).filter(|&broken| broken < 2)
    });
    let moves = search.distance_to(|(at, _)| at == [rows - 1, columns - 1]);
    Ok(out.line(moves.map(|moves| moves + 1).otherwise(-1))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
