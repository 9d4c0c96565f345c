//! CSES 1192: count the rooms of a building, which are its connected groups of floor cells.

use std::io::Write;

use grid_core::input::{Byte, Reader};
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::{Faces, Grid};

/// Reads `rows columns` and rows of `.` (floor) and `#` (wall); prints the number of rooms.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape = reader.value()?;
    let map: Grid<Byte, 2> = reader.grid(shape)?;
    let rooms = map.components(Faces, |&cell| cell == b'.');
    Ok(out.line(rooms.sizes().len())?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
