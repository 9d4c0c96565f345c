//! Baekjoon 4485: cross a cave losing the fewest rupees, by Dijkstra's search.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use grid_core::{dijkstra, Faces, Grid};

/// Reads square caves, each a side and the loss in each cell, until a side of 0.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    for problem in 1.. {
        let side = reader.value()?;
        if side == 0 {
            break;
        }
        let losses: Grid<u64, 2> = reader.grid([side, side])?;

        let search = dijkstra(losses.shape(), [[0, 0]], |at| {
            losses.neighbours(at, Faces).map(|to| (to, losses[to]))
        });
        let on_the_way = search.distance_to(|at| at == [side - 1, side - 1]);
        let total = losses[[0, 0]] + on_the_way.expect("a cave has no walls");
        writeln!(out, "Problem {problem}: {total}")?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
