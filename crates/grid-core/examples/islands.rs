//! Add up each `.`'s distance from the first cell of its island, with one search for each island.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let map: Grid<Byte, 2> = reader.grid(shape)?;
    let (mut seen, mut total) = (Grid::filled(shape, false), 0);
    for start in map.find_all(|&cell| cell == b'.') {
        if !seen[start] {
            let search = map.bfs([start], Faces, |&cell| cell == b'.');
            for (at, distance) in search.distances().iter() {
                seen[at] = true;
                total += distance;
            }
        }
    }
    Ok(out.line(total)?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
