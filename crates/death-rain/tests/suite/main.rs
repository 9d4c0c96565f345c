//! All tests of `death-rain`, in one program so that they link once.

mod cli;
mod messages;
mod pictures;
mod properties;

use test_support::Problem;

const PROBLEM: Problem = Problem {
    name: "death-rain",
    program: env!("CARGO_BIN_EXE_death-rain"),
    solve: death_rain::solve,
    reference: death_rain::reference::solve,
};

test_support::shared_tests!(PROBLEM);
