//! Pictures of the search: the route, the umbrellas taken, and health and durability on the way.

use grid_core::input::Reader;
use grid_core::picture::{Canvas, Scene};
use grid_core::shell::Failure;
use grid_core::Grid;

use crate::reference::{self, Walker};
use crate::{fast, write_answer, Field, Point};

/// A picture takes the search over cells, which may cross the field again for each umbrella. This
/// limits cells × (umbrellas + 1).
const MAX_WORK: u64 = 1 << 24;

/// A canopy with a scalloped edge, and a hooked handle.
const UMBRELLA: &str = "M-10 2A10 11 0 0 1 10 2Q6.7-.5 3.3 2Q0-.5-3.3 2Q-6.7-.5-10 2zM0 1V8Q0 10-2 10T-3.6 8.4Q-3.6 10-2 10T0 8z";

/// Like [`crate::solve`], and draws the field after the answer.
pub fn draw(reader: &mut Reader, canvas: &mut Canvas) -> Result<(), Failure> {
    let field = Field::read(reader)?;
    let moves = fast::fewest_moves(&field);
    write_answer(canvas, moves)?;
    let title = match moves {
        Some(1) => "In the shelter after 1 move".into(),
        Some(moves) => format!("In the shelter after {moves} moves"),
        None => "The shelter is out of reach".into(),
    };

    let (side, umbrellas) = (field.side(), field.umbrellas().len());
    if (side * side) as u64 * (umbrellas as u64 + 1) > MAX_WORK {
        let reason = format!("it is {side} x {side} with {umbrellas} umbrella(s), and cells x (umbrellas + 1) may be at most {MAX_WORK}");
        return Ok(canvas.skip(&title, &reason)?);
    }
    Ok(canvas.draw(&title, [1, side, side], || scene(&field))?)
}

fn scene(field: &Field) -> Scene {
    let flat = |[row, column]: Point| [0, row, column];
    let places = |walkers: &Vec<Walker>| walkers.iter().map(|walker| flat(walker.at)).collect();
    let route = reference::route(field);
    let along_route = |gauge: fn(&Walker) -> u32| {
        route
            .iter()
            .flatten()
            .map(|walker| gauge(walker).into())
            .collect()
    };

    let no_walls = Grid::filled([1, field.side(), field.side()], false);
    Scene::of_levels(no_walls, flat(field.start()), flat(field.shelter()))
        .names("move", "shelter")
        .items(
            "umbrella",
            UMBRELLA,
            field.umbrellas().iter().copied().map(flat).collect(),
        )
        .layers(reference::layers(field).iter().map(places).collect())
        .route(route.as_ref().map(places))
        .gauge("health", along_route(|walker| walker.health))
        .gauge("durability", along_route(|walker| walker.durability))
}
