//! Baekjoon 14502: put up three walls so that the most empty cells are safe from the virus.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let shape = reader.value()?;
    let mut lab: Grid<u8, 2> = reader.grid(shape)?;
    let [empty, virus] = [0, 2].map(|kind| Vec::from_iter(lab.find_all(|&cell| cell == kind)));
    let mut least = usize::MAX;
    for a in 0..empty.len() {
        for b in 0..a {
            for c in 0..b {
                let walls = [empty[a], empty[b], empty[c]];
                walls.iter().for_each(|&at| lab[at] = 1);
                let search = lab.bfs(virus.iter().copied(), Faces, |&cell| cell == 0);
                least = least.min(search.reach().count);
                walls.iter().for_each(|&at| lab[at] = 0);
            }
        }
    }
    Ok(out.line(empty.len() + virus.len() - 3 - least)?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
