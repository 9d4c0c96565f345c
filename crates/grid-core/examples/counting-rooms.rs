//! CSES 1192: count the rooms of a building, which are its connected groups of floor cells.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::Faces;

/// Reads `rows columns` and rows of `.` (floor) and `#` (wall); prints the number of rooms.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape: [usize; 2] = reader.value()?;
    let floor = reader.char_grid(shape, "`.` or `#`", |cell| {
        matches!(cell, '.' | '#').then_some(cell == '.')
    })?;
    let rooms = floor.components(Faces, |&is_floor| is_floor);
    Ok(out.line(rooms.sizes().len())?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
