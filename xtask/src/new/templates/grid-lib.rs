//! TODO: the idea, why it is right, and what it costs on the largest input.

// Keeps `println!` in order with `out`, in every module.
#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

/// Reads the judge's input and writes the judge's output.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    // TODO: solve it. So far this counts the words. Other ways to read and write:
    //     let (n, k): (usize, i64) = reader.value()?;
    //     let prices: Vec<i64> = reader.values(n)?;
    //     out.list(&prices, " ")?;
    let mut words: Vec<String> = Vec::new();
    while !reader.at_end()? {
        words.push(reader.value()?);
    }
    Ok(out.line(words.len())?)
}
