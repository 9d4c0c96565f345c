//! The plain solver: a breadth-first search with a queue. It shares no code with the fast one.
//!
//! The queue holds cells in the order of their minutes, so the first visit to a cell is the
//! earliest. `cargo xtask bundle building-escape --example building-escape-reference` bundles it.

use std::collections::VecDeque;
use std::io::Write;

use grid_core::input::{InputError, Place, Reader, Value};
use grid_core::shell::Failure;
use grid_core::{Faces, Grid};

pub use crate::route::route;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Open,
    Wall,
    Start,
    Exit,
}

impl Value for Cell {
    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        reader.symbol("one of `.#SE`", |symbol| match symbol {
            '.' => Some(Self::Open),
            '#' => Some(Self::Wall),
            'S' | 's' => Some(Self::Start),
            'E' | 'e' => Some(Self::Exit),
            _ => None,
        })
    }
}

/// Answers every building of the input, as [`crate::solve`] does.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    loop {
        let shape = reader.value()?;
        if shape == [0, 0, 0] {
            return Ok(());
        }
        let header = reader.place();
        let cells = reader.grid(shape)?;
        let start = only(&cells, Cell::Start, "one `S`", header)?;
        let exit = only(&cells, Cell::Exit, "one `E`", header)?;
        match minutes_from(start, &cells)[exit] {
            Some(minutes) => writeln!(out, "Escaped in {minutes} minute(s).")?,
            None => writeln!(out, "Trapped!")?,
        }
        if reader.skip_comments()?.at_end()? {
            return Ok(());
        }
    }
}

/// For each cell, the earliest minute at which the walker can be there.
fn minutes_from(start: [usize; 3], cells: &Grid<Cell, 3>) -> Grid<Option<u32>, 3> {
    let mut minutes = Grid::filled(cells.shape(), None);
    minutes[start] = Some(0);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((from, minute)) = queue.pop_front() {
        for to in cells.neighbours(from, Faces) {
            if cells[to] != Cell::Wall && minutes[to].is_none() {
                minutes[to] = Some(minute + 1);
                queue.push_back((to, minute + 1));
            }
        }
    }
    minutes
}

/// Where the one cell of its `kind` is. None, or several, are an error at the `header`.
fn only(
    cells: &Grid<Cell, 3>,
    kind: Cell,
    wanted: &str,
    header: Place,
) -> Result<[usize; 3], InputError> {
    match Vec::from_iter(cells.find_all(|&cell| cell == kind))[..] {
        [point] => Ok(point),
        ref points => Err(header.expected(format!("{wanted} in the grid below"), points.len())),
    }
}
