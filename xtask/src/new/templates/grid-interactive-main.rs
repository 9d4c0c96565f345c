//! A dialogue on standard input and output.

fn main() -> std::process::ExitCode {
    grid_core::shell::run(LIBRARY::SOLVE)
}
