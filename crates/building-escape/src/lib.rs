//! The quickest way out of a building, moving between cells that share a face (Baekjoon 6593).
//!
//! **Start with [`mod@reference`],** the plain solver: a whole solution on one page.
//!
//! **Idea.** Every move takes a minute, so breadth-first search from the start reaches each cell
//! at its earliest minute. [`fast`] keeps one bit a cell, so that a row is one word, and picks
//! its method by the width of the frontier.
//!
//! **Why it is right.** Each shortcut either gives the exact minute or gives up and leaves the
//! question to the plain search; its module says why. Seeded tests compare every one of them
//! with a plain search.
//!
//! **Cost.** Time and memory are linear in the cells of one building: at most 27,000 on the
//! judge. Buildings are read and answered one at a time.
//!
//! ```
//! let answer = grid_core::shell::answer("2 1 3\nS#.\n\n..E\n\n0 0 0\n", building_escape::solve);
//! assert_eq!(answer.unwrap(), "Escaped in 3 minute(s).\n");
//! ```

mod building;
mod cells;
pub mod fast;
mod parse;
#[cfg(not(bundled))]
pub mod picture;
pub mod reference;
mod route;

use std::io::{self, Write};

use grid_core::input::Reader;
use grid_core::shell::Failure;

pub use building::{Building, Point};
pub use parse::{for_each_building, MAX_CELLS};

/// Answers every building of the input with the fast solver.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    for_each_building(reader, |building| {
        Ok(write_answer(out, fast::minutes_to_escape(&building))?)
    })
}

/// Writes the judge's line for a building that takes `minutes` to leave, or has no way out.
pub fn write_answer(out: &mut dyn Write, minutes: Option<u64>) -> io::Result<()> {
    match minutes {
        Some(minutes) => writeln!(out, "Escaped in {minutes} minute(s)."),
        None => writeln!(out, "Trapped!"),
    }
}
