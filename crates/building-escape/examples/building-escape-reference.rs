//! The plain solver as a program, to bundle or to stress the fast one against.

fn main() -> std::process::ExitCode {
    grid_core::shell::run(building_escape::reference::solve)
}
