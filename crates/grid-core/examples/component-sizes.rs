//! Baekjoon 2667: count the estates of adjoining houses, and list their sizes.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::Faces;
use itertools::Itertools;

/// Reads the side and rows of digits (1 is a house); prints the count, then the sizes ascending.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let side = reader.number("the side", 1..=10_000)?;
    let map = reader.digit_grid([side, side], 0..=1)?;
    reader.finish()?;

    let estates = map.components(Faces, |&cell| cell == 1);
    writeln!(out, "{}", estates.sizes().len())?;
    for size in estates.sizes().iter().sorted() {
        writeln!(out, "{size}")?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
