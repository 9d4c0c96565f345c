//! N-dimensional grids for contests: parsing, neighbours and searches.
//!
//! Read a [`Grid`], say how a walker [`Moves`], make a [`Search`], and ask it a question:
//!
//! ```
//! use grid_core::input::Reader;
//! use grid_core::Faces;
//!
//! let mut reader = Reader::new("2 3\nS#E\n...\n".as_bytes());
//! let shape: [usize; 2] = reader.numbers("a side", 1..=1000)?;
//! let maze = reader.char_grid(shape, "a cell", |cell| "SE.#".contains(cell).then_some(cell))?;
//!
//! let starts = maze.find_all(|&cell| cell == 'S');
//! let search = maze.bfs(starts, Faces, |&cell| cell != '#');
//! assert_eq!(search.distance_to(|at| maze[at] == 'E'), Some(4));
//! # Ok::<(), grid_core::input::InputError>(())
//! ```
//!
//! | for | see |
//! | --- | --- |
//! | reading input, and a solution's `main` | [`input`], [`shell`] |
//! | neighbours, directions, wrap-around | [`Grid::neighbours`], [`Moves`] |
//! | fewest moves over cells | [`Grid::bfs`] |
//! | keys, fuel, time or other extra state | [`bfs`], [`Space`] |
//! | moves that differ in cost | [`bfs01`], [`dijkstra`] |
//! | goals, routes, distance maps, frontiers | [`Search`] |
//! | connected cells | [`Grid::components`], [`Grid::regions`], [`Grid::flood_fill`] |
//!
//! Positions are `[usize; N]`, outermost axis first. Bad input returns an error, a caller's bug
//! panics, and "no route" is `None`.

mod components;
mod grid;
pub mod input;
#[cfg(not(bundled))]
mod local;
mod moves;
mod neighbours;
mod print;
mod search;
pub mod shell;
mod simd;
mod space;

pub use components::Components;
pub use grid::{Grid, Positions, ShapeError};
#[cfg(not(bundled))]
pub use local::{cli, picture};
pub use moves::{Faces, King, Knight, Moves, OrStay, Wrap};
pub use neighbours::Neighbours;
pub use search::{bfs, bfs01, dijkstra, Distances, Route, Routes, Rules, Search};
pub use simd::Simd;
pub use space::Space;
