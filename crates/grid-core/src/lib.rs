//! Input, output, grids and searches for contests.
//!
//! Read a [`Grid`], say how a walker [`Moves`], make a [`Search`], and ask it a question:
//!
//! ```
//! use grid_core::input::Reader;
//! use grid_core::{Faces, Grid};
//!
//! let mut reader = Reader::new("2 3\nS#E\n...\n".as_bytes());
//! let shape = reader.value()?;
//! let maze: Grid<char, 2> = reader.grid(shape)?;
//!
//! let starts = maze.find_all(|&cell| cell == 'S');
//! let search = maze.bfs(starts, Faces, |&cell| cell != '#');
//! assert_eq!(search.distance_to(|at| maze[at] == 'E'), Some(4));
//! # Ok::<(), grid_core::input::InputError>(())
//! ```
//!
//! | for | see |
//! | --- | --- |
//! | a whole solution, with one import | [`prelude`] |
//! | reading, writing, and a solution's `main` | [`input`], [`output`], [`shell`] |
//! | rows, columns, turning and mirroring | [`Grid::rows`], [`Grid::rotated`] |
//! | cutting out a box | [`Grid::cropped`], [`Grid::trimmed`] |
//! | neighbours, directions, wrap-around | [`Grid::neighbours`], [`Moves`] |
//! | turning left and right, `^>v<` | [`Heading`] |
//! | offsets, straight lines, distances | [`Grid::offset`], [`Grid::ray`], [`manhattan`] |
//! | sums over rectangles and boxes | [`Grid::box_sums`] |
//! | fewest moves over cells | [`Grid::bfs`] |
//! | a cost for each cell | [`Grid::dijkstra`] |
//! | a hazard that spreads | [`Grid::flee`] |
//! | keys or fuel that the walker carries | [`Grid::bfs_with`] |
//! | any other states | [`bfs`], [`Space`] |
//! | states too sparse for an array | [`Hashed`] |
//! | hazards that recur, late starts | [`timed_bfs`], [`timed_dijkstra`] |
//! | moves that differ in cost | [`bfs01`], [`dijkstra`] |
//! | goals, routes, distance maps, frontiers | [`Search`] |
//! | connected cells | [`Grid::components`], [`Grid::regions`], [`Grid::flood_fill`] |
//!
//! Positions are `[usize; N]`, outermost axis first. Bad input returns an error, a caller's bug
//! panics, and "no route" is `None`.

mod bits;
mod boxes;
mod components;
mod grid;
mod hashed;
mod heading;
pub mod input;
#[cfg(not(bundled))]
mod local;
mod memory;
mod moves;
mod neighbours;
mod offsets;
mod open;
pub mod output;
mod plane;
pub mod prelude;
mod print;
mod search;
pub mod shell;
mod space;
mod sums;

pub use components::Components;
pub use grid::{Grid, Positions, ShapeError};
pub use hashed::Hashed;
pub use heading::{Heading, Headings};
#[cfg(not(bundled))]
pub use local::{cli, picture};
pub use moves::{Faces, King, Knight, Moves, OrStay, Wrap};
pub use neighbours::Neighbours;
pub use offsets::{manhattan, Ray};
pub use search::{bfs, bfs01, dijkstra, timed_bfs, timed_dijkstra};
pub use search::{AllRoutes, Distances, Reach, Route, Routes, Rules, Search};
pub use space::{Bool, Space};
pub use sums::BoxSums;
