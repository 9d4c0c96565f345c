//! Baekjoon 7576: the days until every unripe tomato, a `0`, has ripened from a `1` beside it.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let mut shape: [usize; 2] = reader.value()?;
    // The judge gives the innermost axis first.
    shape.reverse();
    let store: Grid<i8, 2> = reader.grid(shape)?;
    let ripe = store.find_all(|&cell| cell == 1);
    let reach = store.bfs(ripe, Faces, |&cell| cell == 0).reach();
    let tomatoes = store.cells().iter().filter(|&&cell| cell >= 0).count();
    Ok(out.line(
        (reach.count == tomatoes)
            .then_some(reach.farthest)
            .otherwise(-1),
    )?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
