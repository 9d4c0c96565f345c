//! TODO: the idea, why it is right, and what it costs on the largest input.

use std::io::Write;

use grid_core::input::{InputError, Reader};
use grid_core::shell::Failure;

/// One input.
pub struct Puzzle {
    words: Vec<String>,
}

impl Puzzle {
    /// TODO: read the judge's format, with `reader.numbers`, `reader.char_grid` and so on.
    pub fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let mut words = Vec::new();
        while !reader.at_end()? {
            words.push(reader.word("a word")?);
        }
        Ok(Self { words })
    }

    /// TODO: solve it. So far this counts the words.
    pub fn solve(&self) -> usize {
        self.words.len()
    }
}

/// Reads the judge's input and writes the judge's output.
pub fn run(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let puzzle = Puzzle::read(reader)?;
    Ok(writeln!(out, "{}", puzzle.solve())?)
}
