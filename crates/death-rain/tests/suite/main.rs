//! All tests of `death-rain`, in one program so that they link once.

use death_rain as problem;

mod cli;
#[path = "../../../grid-core/tests/support/drawing.rs"]
mod drawing;
mod messages;
mod pictures;
mod properties;
#[path = "../../../grid-core/tests/support/solution.rs"]
mod solution;
