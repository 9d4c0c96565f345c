//! The route itself, which the pictures draw.

use grid_core::{Faces, Grid};

use crate::{Building, Point};

/// The cells of a quickest route from the start to the exit, both included, or `None`.
pub fn route(building: &Building) -> Option<Vec<Point>> {
    let open = Grid::from_fn(building.shape(), |point| building.is_open(point));
    let search = open.bfs([building.start()], Faces, |&is_open| is_open);
    Some(search.route_to(|point| point == building.exit())?.states)
}
