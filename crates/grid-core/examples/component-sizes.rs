//! Baekjoon 2667: count the estates of adjoining houses, and list their sizes.

use std::io::Write;

use grid_core::input::{Digit, Reader};
use grid_core::shell::{self, Failure};
use grid_core::{Faces, Grid};
use itertools::Itertools;

/// Reads the side and rows of digits (1 is a house); prints the count, then the sizes ascending.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let side = reader.value()?;
    let map: Grid<Digit, 2> = reader.grid([side, side])?;

    let estates = map.components(Faces, |&cell| cell == Digit(1));
    writeln!(out, "{}", estates.sizes().len())?;
    for size in estates.sizes().iter().sorted() {
        writeln!(out, "{size}")?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
