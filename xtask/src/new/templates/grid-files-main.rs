//! The judge's files in and out.

// `-` is standard input or standard output.
const INPUT: &str = "{{input-file}}";
const OUTPUT: &str = "{{output-file}}";

fn main() -> std::process::ExitCode {
    grid_core::shell::run_files(INPUT, OUTPUT, LIBRARY::SOLVE)
}
