//! AtCoder ABC176 D: walking is free, and a warp within 5 × 5 cells costs 1.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let (start, goal) = (reader.point(shape, 1)?, reader.point(shape, 1)?);
    let maze: Grid<Byte, 2> = reader.grid(shape)?;
    let jumps: [_; 25] = std::array::from_fn(|i| [i as isize / 5 - 2, i as isize % 5 - 2]);
    let search = bfs01(shape, [start], |at| {
        let near = maze.open_neighbours(at, &jumps[..], |&cell| cell == b'.');
        near.map(move |to| (to, manhattan(at, to) > 1))
    });
    Ok(out.line(search.distance(goal).otherwise(-1))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
