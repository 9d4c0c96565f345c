//! Two plain solvers, the second built on what the first shows.
//!
//! **Search over cells** ([`route`]). Every move takes the same time, so search breadth-first. But
//! a cell is not enough of a state: a walker who comes later may have more health or a better
//! umbrella. So enter a cell again unless an earlier walker there had as much health *and* as much
//! durability. Comparing their sum would be wrong, since the next umbrella resets durability and
//! not health. A second visit to an umbrella is beaten by the first, so nobody needs to track which
//! were taken. This visits up to N² cells, some of them many times.
//!
//! **Backtracking** ([`backtrack()`]). Most of that work goes into empty cells, which do not
//! matter: there are no walls, and an unplanned umbrella on the way only helps. So walk straight
//! from letter to letter, and try every order of umbrellas. For U of them that takes O(U!), which
//! suits the judge's ten. [`fast`](crate::fast) goes on from here, and drops the beaten walkers.
//!
//! Seeded tests compare all three with a literal simulation, with health near the least that
//! survives.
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
