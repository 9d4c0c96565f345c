//! N-dimensional grids for contests: parsing, neighbours and searches.

#[cfg(not(bundled))]
pub mod cli;
mod components;
mod grid;
pub mod input;
mod moves;
mod neighbours;
mod print;
mod search;
pub mod shell;
mod simd;
mod space;

pub use components::Components;
pub use grid::{Grid, Positions, ShapeError};
pub use moves::{Faces, King, Knight, Moves, OrStay, Wrap};
pub use neighbours::Neighbours;
pub use search::{bfs, bfs01, dijkstra, Distances, Route, Routes, Rules, Search};
pub use simd::Simd;
pub use space::Space;
