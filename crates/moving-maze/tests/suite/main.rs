//! All tests of `moving-maze`, in one program so that they link once.

use moving_maze as problem;

mod cli;
#[path = "../../../grid-core/tests/support/drawing.rs"]
mod drawing;
mod messages;
mod pictures;
mod properties;
#[path = "../../../grid-core/tests/support/solution.rs"]
mod solution;
