//! Advent of Code 2024, day 16: cross a maze where a step costs 1 and a quarter turn 1,000. The
//! maze has no header, and the question is about all its cheapest routes.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::shell::{self, Failure};
use grid_core::{dijkstra, Grid, Heading, Headings};
use itertools::Itertools;

/// Reads rows of `.#SE`; prints the least cost and how many cells are on such a route, or -1.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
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

fn main() -> std::process::ExitCode {
    shell::run(solve)
}
