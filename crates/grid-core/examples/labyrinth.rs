//! CSES 1193: a shortest route from `A` to `B`, spelled out as directions.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::Faces;

/// Reads `rows columns` and the map; prints `NO`, or `YES`, the route's length and its moves.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape: [usize; 2] = reader.value()?;
    let map = reader.char_grid(shape, "one of `.#AB`", |cell| {
        matches!(cell, '.' | '#' | 'A' | 'B').then_some(cell as u8)
    })?;
    let [start, goal] = [b'A', b'B'].map(|letter| map.find(|&cell| cell == letter));

    let search = map.bfs(start, Faces, |&cell| cell != b'#');
    let Some(route) = search.route_to(|at| Some(at) == goal) else {
        return Ok(writeln!(out, "NO")?);
    };
    let directions = map.directions(route.states, Faces);
    let letters: String = directions.map(|way| ['U', 'L', 'R', 'D'][way]).collect();
    Ok(writeln!(out, "YES\n{}\n{letters}", route.distance)?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
