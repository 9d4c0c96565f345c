//! What must hold for every problem. Each check panics if it does not.

use fastrand::Rng;
use grid_core::shell;
use itertools::Itertools;

use crate::{words, Problem, Run, Solve};

/// The executable prints each answer exactly, and nothing else.
pub fn the_program_answers_the_test_data_from_a_pipe_and_from_a_file(problem: &Problem) {
    for case in problem.cases() {
        let path = &case.path;
        let expected = Run {
            stdout: case.answer,
            stderr: String::new(),
            status: Some(0),
        };
        assert_eq!(problem.run(&[], case.input.as_bytes()), expected, "{path}");
        assert_eq!(problem.run(&[path], b""), expected, "{path}");
    }
}

/// The plain solver prints each answer exactly.
pub fn the_reference_answers_the_test_data(problem: &Problem) {
    for case in problem.cases() {
        let path = &case.path;
        assert_eq!(
            shell::answer(&case.input, problem.reference).unwrap(),
            case.answer,
            "{path}"
        );
    }
}

/// Line ends, blanks, comments and letter case change nothing.
pub fn untidy_input_gives_the_same_answer(problem: &Problem) {
    for case in problem.cases() {
        let path = &case.path;
        let lines = case
            .input
            .trim_start_matches('\u{feff}')
            .lines()
            .collect_vec();
        let between_cells = |gap: &str| {
            let is_row = |line: &str| line.chars().all(|cell| ".#SEU".contains(cell));
            let spread = |&line: &&str| line.chars().join(if is_row(line) { gap } else { "" });
            lines.iter().map(spread).join("\n")
        };
        let variants = [
            lines.join("\r\n") + "\r\n",
            lines.join("\r") + "\r",
            format!("\u{feff}{}", lines.join("\n")),
            format!("\n\n{}\n\n", lines.join("\n \n\n")),
            lines.iter().filter(|line| !line.is_empty()).join("\n"),
            format!("\t{} ", lines.join("  \n    ")),
            format!("// 0 0 0\n{}\n//", lines.join("\n  // S E #\n")),
            case.input.replace(' ', "\u{a0}"),
            case.input.to_lowercase(),
            between_cells(" "),
            between_cells("\t"),
        ];
        for variant in variants {
            let actual = shell::answer(&variant, problem.solve);
            assert_eq!(actual.unwrap(), case.answer, "{path} as {variant:?}");
        }
    }
}

/// After a byte is changed, added or lost, both solvers give the same answer or both refuse.
pub fn damaged_input_is_refused_or_answered_rightly(problem: &Problem) {
    const DAMAGE: &[u8] = b".#SEU019- \n\r/\0\xa0\xef\xff";
    let cases = problem.cases_below(500);
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let mut input = rng.choice(&cases).unwrap().input.clone().into_bytes();
        let (at, byte) = (rng.usize(..input.len()), *rng.choice(DAMAGE).unwrap());
        match rng.u8(..4) {
            0 => input[at] = byte,
            1 => input.insert(at, byte),
            2 => input = [&input[..at], &input[at + 1..]].concat(),
            _ => input.truncate(at),
        }
        let outcome = |solve: Solve| shell::answer(&input, solve).ok();
        assert_eq!(
            outcome(problem.solve),
            outcome(problem.reference),
            "seed {seed}"
        );
    }
}

/// Each kind of picture is well formed, and comes with the answers.
pub fn every_case_can_be_drawn_and_keeps_its_answer(problem: &Problem) {
    // A case added for its size need not be one that can be drawn.
    for case in problem.cases_below(2000) {
        let plain = problem.run(&[], case.input.as_bytes());
        let (with_svg, svg) = problem.run_with_svg(&case.input);
        assert_eq!(with_svg, plain);
        assert!(!words(&svg).is_empty());
        for option in ["--show", "--steps"] {
            let text = problem.drawn(option, &case.input);
            let mut lines = text.lines();
            let comes_next = |answer| lines.any(|line| line == answer);
            assert!(plain.stdout.lines().all(comes_next), "{text}");
        }
    }
}
