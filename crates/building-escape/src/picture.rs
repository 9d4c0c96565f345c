//! Pictures of the search: the levels side by side, shaded by the minute reached.

use grid_core::input::Reader;
use grid_core::picture::{Canvas, Scene};
use grid_core::shell::Failure;
use grid_core::{Faces, Grid};

use crate::{fast, for_each_building, reference, write_answer, Building};

/// Like [`crate::solve`], and draws each building after its answer.
pub fn draw(reader: &mut Reader, canvas: &mut Canvas) -> Result<(), Failure> {
    let mut number = 0;
    for_each_building(reader, |building| {
        number += 1;
        let minutes = fast::minutes_to_escape(&building);
        write_answer(canvas, minutes)?;
        let title = match minutes {
            Some(1) => format!("Building {number}: escaped in 1 minute"),
            Some(minutes) => format!("Building {number}: escaped in {minutes} minutes"),
            None => format!("Building {number}: trapped"),
        };
        Ok(canvas.draw(&title, building.shape(), || scene(&building))?)
    })
}

fn scene(building: &Building) -> Scene {
    let walls = Grid::from_fn(building.shape(), |point| !building.is_open(point));
    let route = reference::route(building);
    let layers = walls.bfs([building.start()], Faces, |&wall| !wall).layers();
    let until_the_exit = layers.take(route.as_ref().map_or(usize::MAX, Vec::len));
    let layers = until_the_exit.map(|(_, cells)| cells).collect();
    Scene::of_levels(walls, building.start(), building.exit())
        .names("minute", "exit")
        .layers(layers)
        .route(route)
}
