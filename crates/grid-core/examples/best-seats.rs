//! Advent of Code 2024, day 16: a step costs 1 and a quarter turn 1,000. Prints the least cost from
//! `S` to `E`, and how many cells are on such a route.

#[allow(unused_imports)]
#[macro_use]
extern crate grid_core;
use grid_core::prelude::*;
use itertools::Itertools;

fn solve(reader: &mut Reader, out: &mut dyn Write) -> Outcome {
    let maze: Grid<char, 2> = reader.block()?;
    let start = maze
        .find(|&cell| cell == 'S')
        .map(|at| (at, Heading::Right));

    let search = dijkstra((maze.shape(), Headings), start, |(at, heading)| {
        let ahead = maze.offset(at, heading).filter(|&to| maze[to] != '#');
        let turns = [heading.left(), heading.right()].map(|turned| ((at, turned), 1000));
        ahead.map(|to| ((to, heading), 1)).into_iter().chain(turns)
    });
    let Some(routes) = search.all_routes_to(|(at, _)| maze[at] == 'E') else {
        return Ok(out.line(-1)?);
    };
    let cells = routes.states().iter().map(|&(at, _)| at).dedup();
    Ok(out.line((routes.distance(), cells.count()))?)
}

fn main() -> ExitCode {
    shell::run(solve)
}
