//! Running a problem's program.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::Problem;

/// What a run of the program left behind.
#[derive(Debug, PartialEq)]
pub struct Run {
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
}

impl Problem {
    /// Runs the program with `input` on a pipe.
    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Run {
        let mut child = Command::new(self.program)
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
    pub fn refusals(&self, inputs: &[(&str, &[u8])]) -> String {
        let describe = |&(name, input): &(&str, &[u8])| {
            let run = self.run(&[], input);
            assert_eq!(run.status, Some(2), "{name}");
            let shown = input[..input.len().min(100)].escape_ascii();
            format!("# {name}: \"{shown}\"\n{}{}", run.stdout, run.stderr)
        };
        inputs.iter().map(describe).join("\n")
    }
}
