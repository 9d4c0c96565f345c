//! Problems with an interactor, in `test`, `stress` and `bundle`.

use crate::sandbox::{Sandbox, snapshot};

const GUESSER: &str = include_str!("fixtures/guesser.rs");

/// A problem with more `metadata`, and a case for each of `orders`.
fn guessing(metadata: &str, orders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .problem(
            "guess",
            &format!("interactor = 'host'\n{metadata}"),
            GUESSER,
        )
        .write(
            "crates/guess/examples/host.rs",
            include_str!("fixtures/host.rs"),
        );
    for order in orders {
        sandbox.write(
            &format!("testdata/guess/{order}.in"),
            &format!("{order} 6\n"),
        );
    }
    sandbox
}

#[test]
fn the_side_that_fails_first_is_to_blame() {
    let orders = [
        "crash",
        "honest",
        "quit",
        "right-then-crash",
        "right-then-wait",
        "scored",
        "unflushed",
        "wrong-then-read",
        "wrong-then-wait",
    ];
    let sandbox = guessing("time-limit-ms = 300", &orders);
    sandbox.write("testdata/guess/broken.in", "honest six\n");
    snapshot("interactive", [sandbox.xtask("test")]);

    sandbox.write("testdata/guess/for-ever.in", "for-ever 6\n");
    let endless = sandbox.xtask("test --case for-ever");
    assert_eq!(endless.verdicts(), ["TLE for-ever"]);
}

#[test]
fn waiting_for_the_end_of_the_input_is_no_matter_of_flushing() {
    let sandbox = guessing("time-limit-ms = 100", &["honest"]);
    let main = "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
    sandbox.write("crates/guess/src/main.rs", main);
    let seen = sandbox.xtask("test").says("waits for the end of its input");
    assert!(!seen.text.contains("flush"), "{}", seen.text);
}

#[test]
fn a_kattis_interactor_has_its_own_statuses() {
    let sandbox = guessing("convention = 'kattis'", &["honest", "wrong"]);
    snapshot("interactive-kattis", [sandbox.xtask("test")]);
}

#[test]
#[cfg(unix)]
fn a_checker_reads_the_interactors_log() {
    let sandbox = guessing(
        "compare.checker = ['sh', '-c', 'cmp -s \"$2\" \"$3\"', '-']",
        &[],
    );
    sandbox
        .case("guess/three", "honest 6\n", "3\n")
        .case("guess/two", "honest 6\n", "2\n");
    let seen = sandbox.xtask("test").expect(1);
    assert_eq!(seen.verdicts(), ["AC three", "WA two"]);
}

#[test]
fn stress_and_bundle_use_the_interactor() {
    let sandbox = guessing("", &["honest"]);
    let generator = r#"fn main() {
        let size: u32 = std::env::args().nth(2).unwrap().parse().unwrap_or(1);
        println!("low {}", size.min(8));
    }"#;
    sandbox.write("crates/guess/examples/guess-generator.rs", generator);
    let commands = [
        "stress guess --seed 1 --runs 6",
        "stress guess --seed 1 --runs 2 --max",
        "stress guess --seed 1 --runs 1 --size 7",
    ];
    let passed = sandbox.xtask("bundle guess").expect(0);
    assert!(passed.text.ends_with("ran 1 case\n"), "{}", passed.text);
    let mut seen = Vec::from(commands.map(|command| sandbox.xtask(command)));
    seen.push(sandbox.xtask("bundle guess"));
    snapshot("interactive-stress", seen);
}

#[test]
fn contradictory_metadata_is_refused() {
    for (metadata, fault) in [
        ("input-file = 'a'", "there can be no `input-file`"),
        (
            "convention = 'kattis'\ncompare.checker = 'c'",
            "there can be no checker",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.problem(
            "p",
            &format!("interactor = 'x'\n{metadata}"),
            "fn main() {}",
        );
        sandbox.xtask("test").expect(1).says(fault);
    }
}
