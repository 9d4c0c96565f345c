//! Baekjoon 2206: cross a maze, breaking at most one wall. A state is (cell, walls broken).

use std::io::Write;

use grid_core::input::{Digit, Reader};
use grid_core::shell::{self, Failure};
use grid_core::{bfs, Faces, Grid};

/// Reads `rows columns` and rows of digits (1 is a wall); prints the cells on a shortest route.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape @ [rows, columns] = reader.value()?;
    let walls: &Grid<Digit, 2> = &reader.grid(shape)?;

    let search = bfs((shape, 2), [([0, 0], 0)], |(at, broken)| {
        walls.neighbours(at, Faces).filter_map(move |to| {
            let broken = broken + usize::from(walls[to].0);
            (broken <= 1).then_some((to, broken))
        })
    });
    match search.distance_to(|(at, _)| at == [rows - 1, columns - 1]) {
        Some(moves) => Ok(writeln!(out, "{}", moves + 1)?),
        None => Ok(writeln!(out, "-1")?),
    }
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
