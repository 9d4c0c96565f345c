//! CSES 1193: `labyrinth` on a `Grid<char>`, to measure what four bytes a cell cost.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let map: Grid<char, 2> = reader.grid(shape)?;
    let [start, goal] = ['A', 'B'].map(|letter| map.find(|&cell| cell == letter));
    let search = map.bfs(start, Faces, |&cell| cell != '#');
    let Some(route) = search.headings_to(|at| Some(at) == goal) else {
        return Ok(out.line("NO")?);
    };
    let letters: Vec<u8> = route.into_iter().map(|way| way.letter() as u8).collect();
    writeln!(out, "YES\n{}", letters.len())?;
    out.write_all(&letters)?;
    Ok(writeln!(out)?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
