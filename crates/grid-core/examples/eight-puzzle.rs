//! Baekjoon 1525: slide eight tiles into order. Only 181,440 of 9^9 boards can come up, so they
//! are hashed.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::{bfs, Faces, Grid, Hashed};

const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// Reads three rows of three tiles (0 is the gap); prints the fewest slides, or -1.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let start: [u8; 9] = reader.value()?;
    let frame = Grid::filled([3, 3], ());

    let boards = Hashed::new();
    let search = bfs(&boards, [start], |board| {
        let gap = (0..9).min_by_key(|&place| board[place]).unwrap_or(0);
        frame
            .neighbours([gap / 3, gap % 3], Faces)
            .map(move |[row, column]| {
                let mut next = board;
                next.swap(gap, 3 * row + column);
                next
            })
    });
    match search.distance_to(|board| board == SOLVED) {
        Some(slides) => Ok(out.line(slides)?),
        None => Ok(out.line(-1)?),
    }
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
