//! `cargo xtask bench`, with stand-ins for the problems.

use crate::sandbox::{Sandbox, snapshot};

#[test]
fn missing_tools_are_skipped_and_wrong_answers_are_not() {
    let sandbox = Sandbox::new();
    sandbox.problem("moving-maze", "id = 16954", "fn main() { println!(\"1\") }");
    sandbox.problem("building-escape", "", "fn main() {}");
    let bench = |filter| {
        let mut command = sandbox.xtask_command();
        command.args(["bench", filter, "--runs", "3"]);
        command
            .env("CXX", "absent-g++")
            .env("VALGRIND", "absent-valgrind");
        sandbox.see(&mut command)
    };
    snapshot(
        "bench",
        ["bare", "late-crush", "tiny", "corridoor"].map(bench),
    );
}

#[test]
fn other_problems_have_no_workloads() {
    let sandbox = Sandbox::new();
    sandbox.problem("other", "", "fn main() {}");
    let seen = sandbox.xtask("bench").expect(1);
    assert!(seen.text.contains("stress PROBLEM --max"), "{}", seen.text);
}
