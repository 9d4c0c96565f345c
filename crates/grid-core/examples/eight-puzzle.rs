//! Baekjoon 1525: slide eight tiles into order. Few of all boards can come up, so they are hashed.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let start: [u8; 9] = reader.value()?;
    let (frame, boards) = (Grid::filled([3, 3], ()), Hashed::new());
    let search = bfs(&boards, [start], |board| {
        let gap = board.iter().position(|&tile| tile == 0).unwrap_or(0);
        let slide = move |[row, column]: [usize; 2]| {
            let mut next = board;
            next.swap(gap, 3 * row + column);
            next
        };
        frame.neighbours([gap / 3, gap % 3], Faces).map(slide)
    });
    Ok(out.line(search.distance([1, 2, 3, 4, 5, 6, 7, 8, 0]).otherwise(-1))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
