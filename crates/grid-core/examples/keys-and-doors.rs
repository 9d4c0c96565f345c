//! Baekjoon 1194: keys `a`-`f` open doors `A`-`F`. A state is (cell, set of keys held).

use std::io::Write;

use grid_core::input::{Byte, Reader};
use grid_core::shell::{self, Failure};
use grid_core::{bfs, Faces, Grid};

/// Reads `rows columns` and the maze; prints the fewest moves from the `0` to any `1`.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape = reader.value()?;
    let maze: &Grid<Byte, 2> = &reader.grid(shape)?;
    let start = maze.find(|&cell| cell == b'0').map(|at| (at, 0));

    let enter = |to, keys: usize| match maze[to].0 {
        b'#' => None,
        key @ b'a'..=b'f' => Some((to, keys | 1 << (key - b'a'))),
        door @ b'A'..=b'F' if keys & 1 << (door - b'A') == 0 => None,
        _ => Some((to, keys)),
    };
    let search = bfs((shape, 1 << 6), start, |(at, keys)| {
        maze.neighbours(at, Faces)
            .filter_map(move |to| enter(to, keys))
    });
    match search.distance_to(|(at, _)| maze[at] == b'1') {
        Some(moves) => Ok(writeln!(out, "{moves}")?),
        None => Ok(writeln!(out, "-1")?),
    }
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
