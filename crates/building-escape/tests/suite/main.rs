//! All tests of `building-escape`, in one program so that they link once.

use building_escape as problem;

mod cli;
mod messages;
mod properties;
#[path = "../../../grid-core/tests/support/solution.rs"]
mod solution;
