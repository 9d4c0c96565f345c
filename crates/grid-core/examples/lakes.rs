//! Codeforces 1829E: the volume of the largest lake, for many maps of depths.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    for _ in 0..reader.value::<u32>()? {
        let shape = reader.value()?;
        let depths: Grid<u32, 2> = reader.grid(shape)?;
        let lakes = depths.components(Faces, |&depth| depth > 0);
        let volumes = lakes.fold(0, |volume, at| volume + depths[at]);
        out.line(volumes.into_iter().max().otherwise(0))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    shell::run(solve)
}
