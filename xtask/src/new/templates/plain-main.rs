//! Standard input in, the answer out.

use std::io::Write;

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let answer = LIBRARY::SOLVE(&text);
    std::io::stdout().write_all(answer.as_bytes())
}
