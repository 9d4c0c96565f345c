//! Library Checker, Many A + B: nothing but reading and writing numbers.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    for _ in 0..reader.value::<u64>()? {
        let (a, b): (u64, u64) = reader.value()?;
        out.line(a + b)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    shell::run(solve)
}
