//! Baekjoon 1194: the fewest moves from the `0` to any `1`, where keys `a`-`f` open doors `A`-`F`.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let maze: Grid<Byte, 2> = reader.grid(shape)?;
    let start = maze.find(|&cell| cell == b'0').map(|at| (at, 0));
    let search = maze.bfs_with(1 << 6, start, Faces, |keys, cell| match cell.0 {
        key @ b'a'..=b'f' => Some(keys | 1 << (key - b'a')),
        door @ b'A'..=b'F' => (keys >> (door - b'A') & 1 == 1).then_some(keys),
        other => (other != b'#').then_some(keys),
    });
    Ok(out.line(search.distance_to(|(at, _)| maze[at] == b'1').otherwise(-1))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
