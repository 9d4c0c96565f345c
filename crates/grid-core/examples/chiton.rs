//! Advent of Code 2021, day 15: cross 5 × 5 copies of a cave with the least risk.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let tile: Grid<Digit, 2> = reader.block()?;
    let [n, m] = tile.shape();
    let cave = Grid::from_fn([5 * n, 5 * m], |[row, column]| {
        let risk = usize::from(tile[[row % n, column % m]].0) + row / n + column / m;
        ((risk - 1) % 9 + 1) as u8
    });
    let search = cave.dijkstra([[0, 0]], Faces, |&risk| u64::from(risk));
    Ok(out.line(search.distance([5 * n - 1, 5 * m - 1]).otherwise(-1))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
