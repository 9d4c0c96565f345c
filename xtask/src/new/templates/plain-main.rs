//! Standard input in, the answer out.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let answer = LIBRARY::run(&text);
    io::stdout().write_all(answer.as_bytes())
}
