//! The plain solver as a program, for `cargo xtask stress`.

fn main() -> std::process::ExitCode {
    grid_core::shell::run(death_rain::reference::solve)
}
