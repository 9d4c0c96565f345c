//! What the tests of the problem crates share.
//!
//! A suite describes its [`Problem`] once, runs the program through it, and takes the tests that
//! every problem must pass from [`shared_tests!`].

mod cases;
pub mod checks;
mod drawing;
mod run;

use std::io::Write;

use grid_core::input::Reader;
use grid_core::shell::Failure;

pub use crate::drawing::words;
pub use crate::run::Run;

/// A whole solution, from input to output.
pub type Solve = fn(&mut Reader, &mut dyn Write) -> Result<(), Failure>;

/// The problem under test.
pub struct Problem {
    /// Its package, and its folder in `testdata/`.
    pub name: &'static str,
    /// The path of its executable.
    pub program: &'static str,
    /// The solver that the program runs.
    pub solve: Solve,
    /// The plain solver, which must agree with it.
    pub reference: Solve,
}

/// Declares a test for each of the [`checks`] on the given [`Problem`].
#[macro_export]
macro_rules! shared_tests {
    ($problem:expr) => {
        $crate::shared_tests!(
            $problem,
            the_program_answers_the_test_data_from_a_pipe_and_from_a_file,
            the_reference_answers_the_test_data,
            untidy_input_gives_the_same_answer,
            damaged_input_is_refused_or_answered_rightly,
            every_case_can_be_drawn_and_keeps_its_answer
        );
    };
    ($problem:expr, $($check:ident),+) => {$(
        #[test]
        fn $check() {
            $crate::checks::$check(&$problem);
        }
    )+};
}
