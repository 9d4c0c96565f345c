//! What the tests of every problem share. Each problem's suite mounts this file as a module.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use grid_core::input::Reader;
use grid_core::shell::{self, Failure};
use itertools::Itertools;

use crate::problem;

/// The path of the problem's program.
pub const PROGRAM: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

/// What a run of the program left behind.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub status: Option<i32>,
}

pub fn run(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may stop reading at an error.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Run {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        status: output.status.code(),
    }
}

/// Runs the program on named broken inputs, and lists what it said to each.
pub fn refusals(inputs: &[(&str, &[u8])]) -> String {
    let describe = |&(name, input): &(&str, &[u8])| {
        let Run {
            stdout,
            stderr,
            status,
        } = run(&[], input);
        assert_eq!(status, Some(2), "{name}");
        let shown = input[..input.len().min(100)].escape_ascii();
        format!("# {name}: \"{shown}\"\n{stdout}{stderr}")
    };
    inputs.iter().map(describe).join("\n")
}

/// A pair of files from `testdata/`.
struct Case {
    path: String,
    input: String,
    answer: String,
}

fn cases() -> Vec<Case> {
    let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata");
    let files = std::fs::read_dir(testdata.join(env!("CARGO_PKG_NAME"))).unwrap();
    let cases = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .sorted()
        .map(|path| {
            let answer = ["out", "ans"].map(|extension| path.with_extension(extension));
            let answer = answer
                .iter()
                .find_map(|path| std::fs::read_to_string(path).ok());
            Case {
                input: std::fs::read_to_string(&path).unwrap(),
                answer: answer
                    .expect("each input has an answer")
                    .replace("\r\n", "\n"),
                path: path.display().to_string(),
            }
        })
        .collect_vec();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn the_program_answers_the_test_data_from_a_pipe_and_from_a_file() {
    for Case {
        path,
        input,
        answer,
    } in cases()
    {
        let expected = Run {
            stdout: answer,
            stderr: String::new(),
            status: Some(0),
        };
        assert_eq!(run(&[], input.as_bytes()), expected, "{path}");
        assert_eq!(run(&[&path], b""), expected, "{path}");
    }
}

#[test]
fn the_reference_answers_the_test_data() {
    for Case {
        path,
        input,
        answer,
    } in cases()
    {
        assert_eq!(
            shell::answer(input, problem::reference::solve).unwrap(),
            answer,
            "{path}"
        );
    }
}

#[test]
fn untidy_input_gives_the_same_answer() {
    for Case {
        path,
        input,
        answer,
    } in cases()
    {
        let lines = input.trim_start_matches('\u{feff}').lines().collect_vec();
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
            input.replace(' ', "\u{a0}"),
            input.to_lowercase(),
            between_cells(" "),
            between_cells("\t"),
        ];
        for variant in variants {
            let actual = shell::answer(&variant, problem::solve);
            assert_eq!(actual.unwrap(), answer, "{path} as {variant:?}");
        }
    }
}

#[test]
fn damaged_input_is_refused_or_answered_rightly() {
    const DAMAGE: &[u8] = b".#SEU019- \n\r/\0\xa0\xef\xff";
    type Solve = fn(&mut Reader, &mut dyn Write) -> Result<(), Failure>;
    let cases = cases()
        .into_iter()
        .filter(|case| case.input.len() < 500)
        .collect_vec();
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
        let outcome =
            |solve: Solve| shell::answer(&input, solve).map_err(|error| error.to_string());
        assert_eq!(
            outcome(problem::solve),
            outcome(problem::reference::solve),
            "seed {seed}"
        );
    }
}
