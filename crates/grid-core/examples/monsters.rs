//! CSES 1194: reach the edge of a labyrinth, on cells that no monster can get to as early.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::{timed_bfs, Faces, Grid};

/// Reads `rows columns` and the map; prints `NO`, or `YES`, the route's length and its moves.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let shape = reader.value()?;
    let map: &Grid<char, 2> = &reader.grid(shape)?;
    let monsters = map.find_all(|&cell| cell == 'M');
    let danger = &map.bfs(monsters, Faces, |&cell| cell != '#').distances();

    let search = timed_bfs(shape, map.find(|&cell| cell == 'A'), |at, time| {
        let is_safe = move |to| danger.to(to).map_or(true, |monster| time + 1 < monster);
        map.neighbours(at, Faces)
            .filter(move |&to| map[to] != '#' && is_safe(to))
    });
    let Some(route) = search.headings_to(|at| map.neighbours(at, Faces).count() < 4) else {
        return Ok(writeln!(out, "NO")?);
    };
    let letters: String = route.iter().map(|heading| heading.letter()).collect();
    Ok(writeln!(out, "YES\n{}\n{letters}", route.len())?)
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
