//! TODO: the idea, why it is right, and how many questions it asks at most.

// Keeps `println!` in order with `out`, in every module.
#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

/// Talks to the judge. What is written to `out` is sent whenever `reader` waits for a reply.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    // TODO: solve it. So far this asks one question and repeats the reply.
    writeln!(out, "? 1")?;
    let reply: String = reader.value()?;
    Ok(writeln!(out, "! {reply}")?)
}
