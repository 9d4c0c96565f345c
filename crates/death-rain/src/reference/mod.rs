//! Two plain solvers: a search over cells, which also gives the route, and backtracking.
//!
//! `cargo xtask bundle death-rain --example death-rain-reference` bundles the first.

mod backtrack;
mod cells;

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::Failure;

use crate::{write_answer, Field};
pub use backtrack::backtrack;
pub use cells::{layers, route, Walker};

/// Like [`crate::solve`], with the search over cells.
pub fn solve(reader: &mut Reader, out: &mut dyn Write) -> Result<(), Failure> {
    let moves = route(&Field::read(reader)?).map(|route| route.len() as u64 - 1);
    Ok(write_answer(out, moves)?)
}
