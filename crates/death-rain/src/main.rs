//! Prints the judge's output for a field in the rain.

use std::process::ExitCode;

#[cfg(bundled)]
fn main() -> ExitCode {
    grid_core::shell::run(death_rain::solve)
}

#[cfg(not(bundled))]
fn main() -> ExitCode {
    use death_rain::{picture, solve};

    let about = include_str!("help.txt");
    grid_core::cli::run_with_pictures(env!("CARGO_BIN_NAME"), about, solve, picture::draw)
}
