//! Advent of Code 2023, day 17: cross a city losing the least heat, with a cart that must turn
//! after 1 to 3 blocks, or in part two after 4 to 10. A move is a turn and a whole straight run.

use std::io::Write;

use grid_core::input::{Digit, Reader};
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::{dijkstra, Grid, Heading, Headings};

/// Reads rows of digits, the heat lost in each block; prints the least loss for each part, or -1.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let city: &Grid<Digit, 2> = &reader.block()?;
    let goal = city.shape().map(|side| side - 1);
    for (shortest, longest) in [(1, 3), (4, 10)] {
        let starts = Heading::ALL.map(|heading| ([0, 0], heading));
        let search = dijkstra((city.shape(), Headings), starts, |(at, heading)| {
            [heading.left(), heading.right()]
                .into_iter()
                .flat_map(move |turned| {
                    let runs = city.ray(at, turned).scan(0, move |loss, to| {
                        *loss += u64::from(city[to].0);
                        Some(((to, turned), *loss))
                    });
                    runs.take(longest).skip(shortest - 1)
                })
        });
        let loss = search.distance_to(|(at, _)| at == goal);
        out.line(loss.map_or(-1, |loss| loss as i64))?;
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
