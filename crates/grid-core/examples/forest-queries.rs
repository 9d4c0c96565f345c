//! CSES 1652: count the trees in many rectangles of a forest, each in constant time.

use std::io::Write;

use grid_core::input::{Byte, OneBased, Reader};
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::Grid;

/// Reads `side queries`, rows of `.` and `*` (tree), and each query as `top left bottom right`.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let [side, queries] = reader.value()?;
    let forest: Grid<Byte, 2> = reader.grid([side, side])?;
    let trees = forest.box_sums(|&cell| cell == b'*');
    for _ in 0..queries {
        let [OneBased(top), OneBased(left), OneBased(bottom), OneBased(right)] = reader.value()?;
        out.line(trees.sum([top..=bottom, left..=right]))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
