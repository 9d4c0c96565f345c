//! All tests of `moving-maze`, in one program so that they link once.

mod cli;
mod messages;
mod pictures;
mod properties;

use test_support::Problem;

const PROBLEM: Problem = Problem {
    name: "moving-maze",
    program: env!("CARGO_BIN_EXE_moving-maze"),
    solve: moving_maze::solve,
    reference: moving_maze::reference::solve,
};

test_support::shared_tests!(PROBLEM);
