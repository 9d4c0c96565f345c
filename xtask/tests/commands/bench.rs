//! `cargo xtask bench`, on problems that double a number.

use crate::sandbox::{Sandbox, Seen};

/// A program that prints `expression` of the number `n` that it reads.
fn printing(expression: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: i64 = text.trim().parse().unwrap();
            println!(\"{{}}\", {expression});
        }}"
    )
}

/// Only `seeded` comes with an answer.
const WORKLOADS: &str = r#"fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let seed: i64 = arguments[1].parse().unwrap();
    match arguments[2].as_str() {
        "seeded" => {
            println!("{seed}");
            std::fs::write(&arguments[3], format!("{}\n", seed + seed)).unwrap();
        }
        "unanswered" => println!("{}", 100 * seed),
        _ => panic!("not one of mine"),
    }
}"#;

/// The problem `double`, whose solution prints `expression`.
fn doubling(expression: &str, suite: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.problem("double", "id = 77", &printing(expression));
    sandbox.write("crates/double/examples/double-workloads.rs", WORKLOADS);
    sandbox.write("crates/double/benches/double.toml", suite);
    sandbox
}

fn bench(sandbox: &Sandbox, arguments: &str) -> Seen {
    let mut command = sandbox.xtask_command();
    command.args(["bench", "--runs", "2"]);
    command.args(arguments.split_whitespace());
    command.env("CXX", "absent-g++");
    sandbox.see(command.env("VALGRIND", "absent-valgrind"))
}

#[track_caller]
fn assert_says(seen: &Seen, words: &str) {
    assert!(seen.text.contains(words), "no `{words}` in {}", seen.text);
}

#[test]
fn a_problem_brings_its_workloads_baseline_and_targets() {
    let suite = "baseline = 'baselines/plain.rs'
        [[workload]]
        name = 'seeded'
        about = 'the seed'
        min-speedup = 1e9
        [[workload]]
        name = 'unanswered'
        grown-from = 'seeded'
        min-speedup = 0";
    let sandbox = doubling("2 * n", suite);
    let plain = printing("n + n");
    sandbox.write("crates/double/benches/baselines/plain.rs", &plain);
    sandbox.write("crates/double/examples/double-reference.rs", &plain);
    sandbox.write("target/bench/unanswered.out", "of another seed");
    sandbox.problem("without-workloads", "", "does not compile");

    let seen = bench(&sandbox, "--seed 4").expect(0);
    assert!(seen.after("seeded ").ends_with("≥ 1000000000× MISSED"));
    assert!(seen.after("unanswered ").ends_with("≥ 0× met"));
    assert_eq!(seen.after("  seeded:"), "the seed");
    assert!(seen.after("  unanswered:").ends_with("the time of seeded"));
    let files = ["seeded.in", "seeded.out", "unanswered.in", "unanswered.out"];
    let files = files.map(|file| sandbox.read(&format!("target/bench/{file}")));
    assert_eq!(files, ["4\n", "8\n", "400\n", "800\n"]);

    sandbox.write("crates/double/benches/baselines/plain.rs", &printing("n"));
    assert_says(
        &bench(&sandbox, "seeded").expect(1),
        "the baseline is wrong",
    );
}

#[test]
fn without_a_reference_the_baseline_answers() {
    let suite = "baseline = 'baselines/plain.rs'
        workload = [{ name = 'seeded' }, { name = 'unanswered' }]";
    let sandbox = doubling("2 * n", suite);
    sandbox.write(
        "crates/double/benches/baselines/plain.rs",
        &printing("n + n"),
    );
    let seen = bench(&sandbox, "--seed 4").expect(0);
    assert_eq!(sandbox.read("target/bench/unanswered.out"), "800\n");
    assert_says(&seen, "Speed-up on 2 workloads: geometric mean");
}

#[test]
fn missing_tools_are_skipped_and_wrong_answers_are_not() {
    let suite = "baseline = 'plain.cpp'
        workload = [{ name = 'seeded', min-speedup = 2, max-instructions = 9 }]";
    let sandbox = doubling("n * n", suite);
    sandbox.write("crates/double/benches/plain.cpp", "");

    let seen = bench(&sandbox, "77 --seed 2").expect(0);
    assert_says(&seen, "`absent-g++` is not installed");
    assert_says(&seen, "`absent-valgrind` is not installed");
    assert_says(&seen, "≥ 2× not measured, ≤ 9 instructions not measured");

    let seen = bench(&sandbox, "double --seed 3").expect(1);
    assert_says(&seen, "on target/bench/seeded.in: the solution is wrong");
    assert_eq!([seen.after("expected:"), seen.after("actual:")], ["6", "9"]);
}

#[test]
fn an_example_has_a_suite_and_a_checker_of_its_own() {
    const EITHER_SIGN: &str = "fn main() {
        let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        assert_eq!(read(2).trim_start_matches('-'), read(3));
    }";
    let workload = "workload = [{ name = 'seeded' }]";
    let sandbox = doubling("does not compile", workload);
    let suite = format!("compare = {{ checker = 'either-sign' }}\n{workload}");
    sandbox.write("crates/double/benches/negated.toml", &suite);
    sandbox.write("crates/double/examples/negated.rs", &printing("-n * n"));
    sandbox.write("crates/double/examples/either-sign.rs", EITHER_SIGN);

    bench(&sandbox, "negated --seed 2").expect(0);
    assert_eq!(sandbox.read("target/bench/double-negated-seeded.in"), "2\n");
    let seen = bench(&sandbox, "negated --seed 3").expect(1);
    assert_says(&seen, "the solution is wrong: the checker");
}

#[test]
fn a_workload_needs_an_input_and_an_answer() {
    let suite = "workload = [{ name = 'unanswered' }, { name = 'unknown' }]";
    let sandbox = doubling("2 * n", suite);
    let seen = bench(&sandbox, "unanswered").expect(1);
    assert_says(&seen, "no answer for `unanswered`: double has no reference");
    let seen = bench(&sandbox, "unknown").expect(1);
    assert_says(&seen, "on `unknown`: double-workloads failed");
    assert_says(&seen, "not one of mine");
}

#[test]
fn what_cannot_be_measured_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.problem("other", "", "fn main() {}");
    assert_says(&bench(&sandbox, "").expect(1), "stress PROBLEM --max");

    sandbox.problem("listed", "", "fn main() {}");
    let suite = "crates/listed/benches/listed.toml";
    sandbox.write(suite, "workload = [{ name = 'large' }]");
    let table = [
        ("other", 2, "other has no workloads"),
        ("larg", 2, "did you mean `large`?"),
        ("large", 1, "examples/listed-workloads.rs"),
    ];
    for (filter, status, words) in table {
        let mut seen = bench(&sandbox, filter).expect(status);
        seen.text = seen.text.replace('\\', "/");
        assert_says(&seen, words);
    }

    sandbox.write(suite, "\n[[workloads]]");
    let seen = bench(&sandbox, "").expect(1);
    assert_says(&seen, "listed.toml: TOML parse error at line 2");
}
