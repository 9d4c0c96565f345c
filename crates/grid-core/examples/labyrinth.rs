//! CSES 1193: a shortest route from `A` to `B`, spelled out as directions.

use std::io::Write;

use grid_core::input::{Byte, Reader};
use grid_core::shell::{self, Failure};
use grid_core::{Faces, Grid};

/// Reads `rows columns` and the map; prints `NO`, or `YES`, the route's length and its moves.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape = reader.value()?;
    let map: Grid<Byte, 2> = reader.grid(shape)?;
    let [start, goal] = [b'A', b'B'].map(|letter| map.find(|cell| cell.0 == letter));

    let search = map.bfs(start, Faces, |cell| cell.0 != b'#');
    let Some(route) = search.headings_to(|at| Some(at) == goal) else {
        return Ok(writeln!(out, "NO")?);
    };
    writeln!(out, "YES\n{}", route.len())?;
    let letters: Vec<u8> = route.into_iter().map(|way| way.letter() as u8).collect();
    out.write_all(&letters)?;
    Ok(writeln!(out)?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
