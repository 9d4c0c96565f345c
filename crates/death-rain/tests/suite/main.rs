//! All tests of `death-rain`, in one program so that they link once.

use death_rain as problem;

mod cli;
mod messages;
mod properties;
#[path = "../../../grid-core/tests/support/solution.rs"]
mod solution;
