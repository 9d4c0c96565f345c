//! The judge's files in and out.

use std::fs;
use std::io::{self, Write};

// `-` is standard input or standard output.
const INPUT: &str = "{{input-file}}";
const OUTPUT: &str = "{{output-file}}";

fn main() -> io::Result<()> {
    let text = match INPUT {
        "-" => io::read_to_string(io::stdin())?,
        file => fs::read_to_string(file)?,
    };
    let answer = LIBRARY::SOLVE(&text);
    match OUTPUT {
        "-" => io::stdout().write_all(answer.as_bytes()),
        file => fs::write(file, answer),
    }
}
