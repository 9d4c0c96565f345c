//! CSES 1652: count the trees in many rectangles of a forest, each in constant time.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let [side, queries] = reader.value()?;
    let forest: Grid<Byte, 2> = reader.grid([side, side])?;
    let trees = forest.box_sums(|&cell| cell == b'*');
    for _ in 0..queries {
        let [OneBased(top), OneBased(left), OneBased(bottom), OneBased(right)] = reader.value()?;
        out.line(trees.sum([top..=bottom, left..=right]))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    shell::run(solve)
}
