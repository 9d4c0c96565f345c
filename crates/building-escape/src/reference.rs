//! The plain solver: a queue search over the cells. It also gives the route.
//!
//! `cargo xtask bundle building-escape --example building-escape-reference` bundles it.

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::Failure;
use grid_core::{Faces, Grid};

use crate::{for_each_building, write_answer, Building, Point};

/// The cells of a quickest route from the start to the exit, both included, or `None`.
pub fn route(building: &Building) -> Option<Vec<Point>> {
    let open = Grid::from_fn(building.shape(), |point| building.is_open(point));
    let search = open.bfs([building.start()], Faces, |&is_open| is_open);
    Some(search.route_to(|point| point == building.exit())?.states)
}

/// Like [`crate::solve`], with this solver.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    for_each_building(reader, |building| {
        let minutes = route(&building).map(|route| route.len() as u64 - 1);
        Ok(write_answer(out, minutes)?)
    })
}
