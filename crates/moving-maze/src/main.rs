//! Prints the judge's output for a maze of falling walls.

use std::process::ExitCode;

#[cfg(bundled)]
fn main() -> ExitCode {
    grid_core::shell::run(moving_maze::solve)
}

#[cfg(not(bundled))]
fn main() -> ExitCode {
    use moving_maze::{picture, solve};

    let about = include_str!("help.txt");
    grid_core::cli::run_with_pictures(env!("CARGO_BIN_NAME"), about, solve, picture::draw)
}
