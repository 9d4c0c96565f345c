//! TODO: the idea, why it is right, and how many questions it asks at most.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::Failure;

/// Talks to the judge. What is written to `out` is sent whenever `reader` waits for a reply.
pub fn run(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    // TODO: solve it. So far this asks one question and repeats the reply.
    writeln!(out, "? 1")?;
    let reply: String = reader.value()?;
    Ok(writeln!(out, "! {reply}")?)
}
