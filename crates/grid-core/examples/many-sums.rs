//! Library Checker, Many A + B: nothing but reading and writing numbers.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::shell::{self, Failure};

/// Reads a count and that many pairs of numbers up to 10^18; prints the sum of each.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    for _ in 0..reader.value::<u64>()? {
        let (a, b): (u64, u64) = reader.value()?;
        out.line(a + b)?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
