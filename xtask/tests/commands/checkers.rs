//! Checkers in either convention, in `test`, `stress` and `bundle`.

use crate::sandbox::{Sandbox, snapshot};

const OBEDIENT: &str = include_str!("fixtures/obedient.rs");

/// Exits with the status that the solution printed.
const ECHOING_CHECKER: &str = r#"fn main() {
    let actual = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    std::process::exit(actual.trim().parse().unwrap());
}"#;

#[test]
fn only_a_checkers_own_failure_is_unjudged() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "compare.checker = 'check'", OBEDIENT)
        .write("crates/p/examples/check.rs", ECHOING_CHECKER);
    for status in [0, 1, 2, 3, 4, 5, 7, 8, 127] {
        sandbox.write(
            &format!("testdata/p/{status}.in"),
            &format!("echo\n{status}\n"),
        );
    }
    let expected = [
        "AC 0", "WA 1", "WA 2", "?? 3", "WA 4", "WA 5", "AC 7", "WA 8", "?? 127",
    ];
    let judged = sandbox.xtask("test").expect(1).says("gives a score");
    assert_eq!(judged.verdicts(), expected);

    let mut seen = vec![
        sandbox.xtask("test --case 1"),
        sandbox.xtask("test --case 3"),
    ];
    for checker in ["'bin/no-such-checker'", "['python3', '-u', 'missing.py']"] {
        sandbox.problem("p", &format!("compare.checker = {checker}"), OBEDIENT);
        seen.push(sandbox.xtask("test --case 0"));
    }
    seen.push(sandbox.xtask("bundle"));
    snapshot("checker-failures", seen);

    sandbox.problem(
        "p",
        "compare.checker = ['python3', 'my check.py']",
        OBEDIENT,
    );
    let missing = sandbox.xtask("test --case 0").says("my check.py");
    assert_eq!(missing.verdicts(), ["?? 0"]);
}

#[test]
fn the_skeleton_of_a_missing_checker_works_as_printed() {
    let sandbox = Sandbox::new();
    sandbox
        .case("p/1", "echo\n1  2", "1 2")
        .case("p/2", "echo\n1", "2");
    for convention in ["testlib", "kattis"] {
        let metadata = format!("convention = '{convention}'\ncompare.checker = 'p-{convention}'");
        sandbox.problem("p", &metadata, OBEDIENT);
        let missing = sandbox.xtask("test").expect(1);
        assert_eq!(missing.verdicts(), ["?? 1", "?? 2"]);
        let (file, _) = missing
            .after("help: write the checker in")
            .split_once(',')
            .unwrap();
        let (_, rest) = missing.text.split_once("from this:").unwrap();
        sandbox.write(file, rest.split_once("  ??").unwrap().0);
        assert_eq!(sandbox.xtask("test").verdicts(), ["AC 1", "WA 2"]);
    }
}

#[test]
fn a_kattis_validator_is_called_as_kattis_does() {
    let validator = r#"fn main() {
        let args: Vec<String> = std::env::args().collect();
        assert!(std::fs::read_to_string(&args[1]).unwrap().starts_with("echo"));
        assert_eq!(args[4..], ["strict"]);
        let actual = std::io::read_to_string(std::io::stdin()).unwrap();
        if actual == std::fs::read_to_string(&args[2]).unwrap() {
            std::process::exit(42);
        } else if actual == "again\n" {
            std::fs::write(format!("{}nextpass.in", args[3]), "echo\n").unwrap();
            std::process::exit(42);
        } else if actual != "confusing\n" {
            std::fs::write(format!("{}judgemessage.txt", args[3]), "not the same\n").unwrap();
            std::process::exit(43);
        }
    }"#;
    let sandbox = Sandbox::new();
    let metadata = "convention = 'kattis'\ncompare.checker = ['validate', 'strict']";
    sandbox
        .problem("p", metadata, OBEDIENT)
        .write("crates/p/examples/validate.rs", validator)
        .case("p/sample/1", "echo\n1\n", "for display\n")
        .write("testdata/p/sample/1.ans", "1\n")
        .case("p/secret/1", "echo\n1\n", "2\n")
        .case("p/secret/2", "echo\nconfusing\n", "2\n")
        .case("p/secret/3", "echo\nagain\n", "2\n");
    snapshot("kattis", [sandbox.xtask("test")]);
}

#[test]
fn stress_needs_no_reference_and_trusts_none_that_the_checker_rejects() {
    // The solution prints its size less one, which only size 1 gets past the checker.
    let generator = r#"fn main() {
        let size: u32 = std::env::args().nth(2).unwrap().parse().unwrap();
        println!("echo\n{}", size - 1);
    }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "compare.checker = 'check'", OBEDIENT)
        .write("crates/p/examples/check.rs", ECHOING_CHECKER)
        .write("crates/p/examples/p-generator.rs", generator);
    let stress = |size| sandbox.xtask(&format!("stress p --seed 1 --runs 1 --size {size}"));
    let reference = "crates/p/examples/p-reference.rs";

    let mut seen = vec![stress(1), stress(4)];
    sandbox.write(reference, "fn main() { println!(\"2\") }");
    seen.push(stress(2));
    assert!(!sandbox.path("testdata").exists());
    sandbox.write(reference, "fn main() { todo!() }");
    seen.push(stress(2));
    snapshot("checker-stress", seen);
    assert_eq!(sandbox.xtask("test").verdicts(), ["WA stress-01"]);
}
