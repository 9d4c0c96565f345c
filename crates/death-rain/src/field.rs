//! The puzzle, and how it is read.

use grid_core::input::scan::{Legend, Mark, Unique};
use grid_core::input::{InputError, Reader};
use grid_core::manhattan;

/// The longest side that a field may have.
pub const MAX_SIDE: usize = 5000;
/// The most umbrellas that a field may hold.
pub const MAX_UMBRELLAS: usize = 1000;
/// The greatest health, and the greatest durability.
pub const MAX_STRENGTH: u32 = 1_000_000_000;

const LEGEND: Legend = Legend::new(b'.', "SEU");

/// A cell's row and column, each counted from 0.
pub type Point = [usize; 2];

/// A square field in the rain. Only its letters are kept.
#[derive(Clone, Debug)]
pub struct Field {
    side: usize,
    health: u32,
    durability: u32,
    start: Point,
    shelter: Point,
    umbrellas: Vec<Point>,
}

impl Field {
    /// Reads a whole input.
    pub fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let side = reader.number("the side N", 2..=MAX_SIDE)?;
        let header = reader.place();
        let health = reader.number("the health H", 1..=MAX_STRENGTH)?;
        let durability = reader.number("the durability D", 1..=MAX_STRENGTH)?;
        let (mut start, mut shelter) = (Unique::new('S'), Unique::new('E'));
        let mut umbrellas = Vec::new();
        let on_mark = |mark: Mark| match mark.symbol {
            'S' => start.set(mark.point, mark.place),
            'E' => shelter.set(mark.point, mark.place),
            _ if umbrellas.len() == MAX_UMBRELLAS => {
                let wanted = format!("at most {MAX_UMBRELLAS} umbrellas");
                Err(mark.place.expected(wanted, "one more"))
            }
            _ => {
                umbrellas.push(mark.point);
                Ok(())
            }
        };
        LEGEND.scan(reader, [side, side], |_| {}, on_mark)?;
        reader.finish()?;
        let (start, shelter) = (start.require(header)?, shelter.require(header)?);
        Ok(Self {
            side,
            health,
            durability,
            start,
            shelter,
            umbrellas,
        })
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The walker's health at the start.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The durability of a new umbrella.
    pub fn durability(&self) -> u32 {
        self.durability
    }

    /// Where the walker starts.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the shelter is.
    pub fn shelter(&self) -> Point {
        self.shelter
    }

    /// Where the umbrellas lie, in reading order.
    pub fn umbrellas(&self) -> &[Point] {
        &self.umbrellas
    }
}

/// The fewest moves between two cells, in the type that health is counted in.
pub(crate) fn distance(from: Point, to: Point) -> u32 {
    manhattan(from, to) as u32
}
