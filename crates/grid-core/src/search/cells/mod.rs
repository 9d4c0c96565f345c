//! The searches that are methods of a grid. They see the cells and the moves, not just a closure.

mod bfs;
mod carry;
mod dijkstra;
mod field;
mod flee;
mod probe;
mod tiles;
mod tiling;
mod word;
