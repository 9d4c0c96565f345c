//! CSES 1194: reach the edge of a labyrinth, on cells that no monster can get to as early.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape @ [rows, columns] = reader.value()?;
    let map: Grid<Byte, 2> = reader.grid(shape)?;
    let [you, monsters] = [b'A', b'M'].map(|letter| map.find_all(move |&cell| cell == letter));
    let search = map.flee(you, monsters, Faces, |&cell| cell != b'#');
    let is_edge = |[row, column]: [usize; 2]| {
        row == 0 || column == 0 || row == rows - 1 || column == columns - 1
    };
    let Some(route) = search.headings_to(is_edge) else {
        return Ok(out.line("NO")?);
    };
    let letters: String = route.iter().map(|heading| heading.letter()).collect();
    Ok(writeln!(out, "YES\n{}\n{letters}", route.len())?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
