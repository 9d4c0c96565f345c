//! Pictures of the search: a panel for each second, with the cells where the walker can be.

use grid_core::input::Reader;
use grid_core::picture::{Canvas, Scene};
use grid_core::shell::Failure;
use grid_core::{Grid, King, OrStay};

use crate::{fast, reference, write_answer, Maze, Point, GOAL, SIDE, START};

/// Like [`crate::solve`], and draws the maze after the answer.
pub fn draw(reader: &mut Reader, canvas: &mut Canvas) -> Result<(), Failure> {
    let maze = Maze::read(reader)?;
    write_answer(canvas, fast::can_escape(maze))?;
    let route = reference::route(maze);
    let title = match &route {
        Some(route) => format!("At the goal after {} seconds", route.len() - 1),
        None => "Caught by the falling walls".into(),
    };

    let timed = |(second, &[row, column]): (usize, &Point)| [second, row, column];
    let layers: Vec<_> = possible_cells(maze)
        .iter()
        .enumerate()
        .map(|(second, cells)| cells.iter().map(|cell| timed((second, cell))).collect())
        .collect();
    let shape = [layers.len(), SIDE, SIDE];
    Ok(canvas.draw(&title, shape, || {
        let walls = Grid::from_fn(shape, |[second, row, column]| {
            maze.has_wall([row, column], second)
        });
        Scene::of_moments(walls, START, GOAL)
            .names("second", "goal")
            .layers(layers)
            .route(route.map(|route| route.iter().enumerate().map(timed).collect()))
    })?)
}

/// Where the walker can be at each second, until that is the goal or nowhere.
fn possible_cells(maze: Maze) -> Vec<Vec<Point>> {
    let board = Grid::filled([SIDE, SIDE], ());
    let (mut history, mut now) = (Vec::new(), vec![START]);
    while !now.is_empty() && !now.contains(&GOAL) {
        let second = history.len();
        let next = board
            .positions()
            .filter(|&to| !maze.has_wall(to, second) && !maze.has_wall(to, second + 1))
            .filter(|&to| {
                board
                    .neighbours(to, OrStay(King))
                    .any(|from| now.contains(&from))
            })
            .collect();
        history.push(std::mem::replace(&mut now, next));
    }
    history.push(now);
    history
}
