//! A file or standard input in, the answer out.

use std::process::ExitCode;

#[cfg(not(bundled))]
fn main() -> ExitCode {
    let about = env!("CARGO_PKG_DESCRIPTION");
    grid_core::cli::run(env!("CARGO_PKG_NAME"), about, LIBRARY::SOLVE)
}

#[cfg(bundled)]
fn main() -> ExitCode {
    grid_core::shell::run(LIBRARY::SOLVE)
}
