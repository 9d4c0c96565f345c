//! Prints the judge's output for each building in the input.

use std::process::ExitCode;

#[cfg(bundled)]
fn main() -> ExitCode {
    grid_core::shell::run(building_escape::solve)
}

#[cfg(not(bundled))]
fn main() -> ExitCode {
    use building_escape::{picture, solve};

    let about = include_str!("help.txt");
    grid_core::cli::run_with_pictures(env!("CARGO_BIN_NAME"), about, solve, picture::draw)
}
