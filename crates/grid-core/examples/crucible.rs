//! Advent of Code 2023, day 17: cross a city losing the least heat, with a cart that must turn
//! after 1 to 3 blocks, or in part two after 4 to 10. A move is a whole straight run.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    const AXES: [[Heading; 2]; 2] = [
        [Heading::Up, Heading::Down],
        [Heading::Left, Heading::Right],
    ];
    let city: &Grid<Digit, 2> = &reader.block()?;
    let goal = city.shape().map(|side| side - 1);
    for (least, most) in [(1, 3), (4, 10)] {
        // A state is a block, and the axis of the next run.
        let search = dijkstra(
            (city.shape(), 2),
            [([0, 0], 0), ([0, 0], 1)],
            |(at, axis)| {
                AXES[axis].into_iter().flat_map(move |heading| {
                    let runs = city.ray(at, heading).scan(0, move |loss, to| {
                        *loss += u64::from(city[to].0);
                        Some(((to, 1 - axis), *loss))
                    });
                    runs.take(most).skip(least - 1)
                })
            },
        );
        out.line(search.distance_to(|(at, _)| at == goal).otherwise(-1))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    shell::run(solve)
}
