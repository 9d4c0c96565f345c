//! All tests of `building-escape`, in one program so that they link once.

mod cli;
mod messages;
mod pictures;
mod properties;

use test_support::Problem;

const PROBLEM: Problem = Problem {
    name: "building-escape",
    program: env!("CARGO_BIN_EXE_building-escape"),
    solve: building_escape::solve,
    reference: building_escape::reference::solve,
};

test_support::shared_tests!(PROBLEM);
