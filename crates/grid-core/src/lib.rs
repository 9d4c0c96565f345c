//! N-dimensional grids for contests: parsing, neighbours and searches.

mod grid;
mod moves;
mod neighbours;
mod search;
mod space;

pub use grid::{Grid, Positions, ShapeError};
pub use moves::{Faces, King, Knight, Moves, OrStay, Wrap};
pub use neighbours::Neighbours;
pub use search::{bfs, bfs01, dijkstra, Distances, Route, Routes, Rules, Search};
pub use space::Space;
