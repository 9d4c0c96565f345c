//! Crossing an 8 × 8 maze whose walls fall a row every second (Baekjoon 16954).
//!
//! **Start with [`mod@reference`],** the plain solver: one breadth-first search over a `Grid`.
//!
//! **Idea.** The walls depend only on the time, so a state is a cell and a second. [`fast`] holds
//! all the cells where the walker can be in one 64-bit board, and moves them all at once.
//!
//! **Why it is right.** A move is safe exactly when its target is open now and a second later. A
//! walker with no wall in any row above can wait for the rest to fall away, and then walk to the
//! goal. Seeded tests compare the fast solver with the reference.
//!
//! **Cost.** No wall is above the bottom row after seven seconds, so there are at most seven
//! rounds of a few shifts each.
//!
//! ```
//! let text = "........\n".repeat(6) + "##......\n........\n";
//! assert_eq!(grid_core::shell::answer(text, moving_maze::solve).unwrap(), "0\n");
//! ```

pub mod fast;
mod maze;
#[cfg(not(bundled))]
pub mod picture;
pub mod reference;

use std::io::{self, Write};

use grid_core::input::Reader;
use grid_core::shell::Failure;

pub use maze::{Maze, Point, GOAL, SIDE, START};

/// Answers the input with the fast solver.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let maze = Maze::read(reader)?;
    Ok(write_answer(out, fast::can_escape(maze))?)
}

/// Writes the judge's line for a maze that the walker `escapes` or not.
pub fn write_answer(out: &mut dyn Write, escapes: bool) -> io::Result<()> {
    writeln!(out, "{}", u8::from(escapes))
}
