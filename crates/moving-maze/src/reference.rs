//! The plain solver: a search over cells and seconds. It also gives the route.
//!
//! `cargo xtask bundle moving-maze --example moving-maze-reference` bundles it.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::Failure;
use grid_core::{bfs, Grid, King, OrStay};

use crate::{write_answer, Maze, Point, GOAL, SIDE, START};

/// Where the walker is at each second of a quickest route, start and goal included, or `None`.
pub fn route(maze: Maze) -> Option<Vec<Point>> {
    let cells = Grid::filled([SIDE, SIDE], ());
    // Once every wall has gone, one second is like the next, so the clock stops there.
    let search = bfs((cells.shape(), SIDE + 1), [(START, 0)], |(at, second)| {
        cells
            .neighbours(at, OrStay(King))
            .filter(move |&to| !maze.has_wall(to, second) && !maze.has_wall(to, second + 1))
            .map(move |to| (to, SIDE.min(second + 1)))
    });
    let route = search.route_to(|(at, _)| at == GOAL)?;
    Some(route.states.into_iter().map(|(at, _)| at).collect())
}

/// Like [`crate::solve`], with this solver.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let maze = Maze::read(reader)?;
    Ok(write_answer(out, route(maze).is_some())?)
}
