//! The shortest walk to shelter, through rain that wears out umbrellas and then the walker
//! (Baekjoon 22944).
//!
//! **Start with [`mod@reference`],** which has the first two of these three steps in full.
//!
//! 1. **Search over cells.** Search breadth-first, and enter a cell again unless an earlier walker
//!    there had as much health and as much durability.
//! 2. **Backtracking.** There are no walls, so a walk between two letters takes their Manhattan
//!    distance. All that is left to choose is the order of the umbrellas.
//! 3. **Arrivals.** Apply the first idea to the umbrellas alone. Whoever has just taken one has the
//!    same durability, so two numbers describe that walker: moves made and health left. [`fast`]
//!    keeps, for each umbrella, only the arrivals that no other beats in both.
//!
//! **Cost.** Reading takes O(N²) and keeps only the letters. With U umbrellas the search takes
//! O(U²) for each amount of health that can be left, and O(U) for each move of the answer. There
//! are fewer than 2N such amounts, because a walker with more goes straight to the shelter.
//!
//! ```
//! let answer = grid_core::shell::answer("3 2 3\nS.U\n...\n..E\n", death_rain::solve);
//! assert_eq!(answer.unwrap(), "4\n");
//! ```

pub mod fast;
mod field;
#[cfg(not(bundled))]
pub mod picture;
pub mod reference;

use std::io::{self, Write};

use grid_core::input::Reader;
use grid_core::shell::Failure;

pub use field::{Field, Point, MAX_SIDE, MAX_STRENGTH, MAX_UMBRELLAS};

/// Answers the input with the fast solver.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let field = Field::read(reader)?;
    Ok(write_answer(out, fast::fewest_moves(&field))?)
}

/// Writes the judge's line for a walk of `moves`, or for none.
pub fn write_answer(out: &mut dyn Write, moves: Option<u64>) -> io::Result<()> {
    match moves {
        Some(moves) => writeln!(out, "{moves}"),
        None => writeln!(out, "-1"),
    }
}
