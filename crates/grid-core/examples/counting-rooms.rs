//! CSES 1192: count the rooms of a building, which are its connected groups of floor cells.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let map: Grid<Byte, 2> = reader.grid(shape)?;
    let rooms = map.components(Faces, |&cell| cell == b'.');
    Ok(out.line(rooms.sizes().len())?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
