//! The command line.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::PROBLEM;

#[test]
fn help() {
    let help = PROBLEM.run(&["--help"], b"");
    assert_eq!((help.status, &*help.stderr), (Some(0), ""));
    insta::assert_snapshot!(help.stdout);
}

#[test]
fn misuse() {
    let misuses: [&[&str]; 3] = [&["--fast"], &["one.in", "two.in"], &["."]];
    let messages = misuses.map(|arguments| {
        let refused = PROBLEM.run(arguments, b"");
        assert_eq!((refused.status, &*refused.stdout), (Some(2), ""));
        refused.stderr
    });
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn a_missing_file_is_named() {
    let refused = PROBLEM.run(&["--", "--missing.in"], b"");
    assert_eq!(refused.status, Some(2));
    assert!(refused
        .stderr
        .starts_with("error: cannot read `--missing.in`: "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_blamed_on_the_output() {
    let mut command = Command::new(PROBLEM.program);
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut child = command.stdout(full).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"1 1 2\nSE").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output
        .stderr
        .starts_with(b"error: cannot write the output: No space"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(PROBLEM.program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    // Enough answers that a write fails even if another test's child briefly inherits the pipe.
    let _ = child
        .stdin
        .take()
        .unwrap()
        .write_all(&b"1 1 2\nSE\n".repeat(20_000));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
