//! `cargo xtask stress`.

use crate::sandbox::{Sandbox, snapshot};

/// Prints its size, and as many dots.
const GENERATOR: &str = r#"fn main() {
    let size = std::env::args().nth(2).unwrap().parse().unwrap_or(1000);
    println!("{size}\n{}", ".".repeat(size));
}"#;

/// A program that answers with the value of `answer`, in which `n` is the input's size.
fn program(answer: &str) -> String {
    format!(
        r#"fn main() {{
    let n: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("{{}}", {answer});
}}"#
    )
}

fn sandbox(solution: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .problem("broken", "", "fn main(")
        .problem("dots", "memory-limit-mb = 16", &program(solution))
        .write("crates/dots/examples/dots-generator.rs", GENERATOR)
        .write("crates/dots/examples/dots-reference.rs", &program("n"));
    sandbox
}

#[test]
#[ignore = "repeats the test of shrinking, on a real fault and thousands of runs"]
fn finds_and_shrinks_the_health_plus_durability_pruning() {
    let planted = include_str!("fixtures/rain-solution.rs");
    let fault = "new.0 + new.1 <= old.0 + old.1";
    let sound = planted.replace(fault, "new.0 <= old.0 && new.1 <= old.1");
    let generator = include_str!("fixtures/rain-generator.rs");
    let sandbox = Sandbox::new();
    sandbox
        .problem("rain", "", planted)
        .write("crates/rain/examples/rain-reference.rs", &sound)
        .write("crates/rain/examples/rain-generator.rs", generator);

    let found = sandbox.xtask("stress rain --seed 1 --size 12").expect(1);
    let input = sandbox.read(found.after("saved:"));
    let side: usize = input.split(' ').next().unwrap().parse().unwrap();
    assert!(side <= 8, "{}", found.text);

    sandbox.xtask("test rain").expect(1);
    sandbox.problem("rain", "", &sound);
    sandbox.xtask("test rain").expect(0);
    let repeat = found.after("repeat: cargo xtask");
    sandbox.xtask(repeat).expect(0);
}

#[test]
fn a_difference_is_shrunk_and_saved_once() {
    let sandbox = sandbox("n.min(16)");
    sandbox.case("dots/stress-01", "1\n.\n", "1\n");
    let found = sandbox.xtask("stress dots --seed 7");
    let repeated = sandbox.xtask(found.after("repeat: cargo xtask"));
    snapshot("difference", [found, repeated]);
    assert_eq!(sandbox.read("testdata/dots/stress-01.in"), "1\n.\n");
    assert_eq!(sandbox.read("testdata/dots/stress-02.out"), "17\n");
}

#[test]
fn a_crash_is_a_failure() {
    let sandbox = sandbox("n / usize::from(n < 3)");
    snapshot("crash", [sandbox.xtask("stress dots --seed 7 --size 50")]);
}

#[test]
fn agreement_and_the_judges_bounds() {
    let sandbox = sandbox("n");
    let commands = [
        "stress dots --seed 7 --runs 30",
        "stress dots --seed 7 --max",
    ];
    let mut seen = Vec::from(commands.map(|command| sandbox.xtask(command)));
    let greedy = program("vec![1u8; n << 15].len() >> 15");
    sandbox.write("crates/dots/src/main.rs", &greedy);
    seen.push(sandbox.xtask("stress dots --seed 7 --max"));
    sandbox.problem("bare", "", "fn main() {}");
    seen.push(sandbox.xtask("stress bare"));
    snapshot("agreement", seen);
    assert!(!sandbox.path("testdata").exists());
}

#[test]
fn a_generator_that_repeats_itself_is_pointed_out() {
    let seen = sandbox("n")
        .xtask("stress dots --runs 5 --size 3")
        .expect(0);
    assert_eq!(
        seen.after("warning: the generator made only"),
        "1 different input; does it use its seed?"
    );
}

#[test]
fn sizes_beyond_the_reference_are_left_out() {
    let sandbox = sandbox("n");
    let frail = program("if n < 4 { n } else { vec![1u8; usize::MAX / n].len() }");
    sandbox.write("crates/dots/examples/dots-reference.rs", &frail);
    let seen = sandbox.xtask("stress dots --runs 20").expect(0);
    assert_eq!(
        seen.after("the solution and the reference agree on"),
        "19 inputs"
    );
    sandbox.xtask("stress dots --size 4").expect(1);
}

#[test]
fn an_overflow_is_no_agreement() {
    let wrapping = "n as u8 + 255";
    let sandbox = sandbox(wrapping);
    let reference = "crates/dots/examples/dots-reference.rs";
    sandbox.write(reference, &program(wrapping));
    let caught = sandbox.xtask("stress dots").expect(1);
    caught
        .says("dots-reference.rs failed")
        .says("with overflow");

    sandbox.write(reference, &program("n - 1"));
    let checked = sandbox.xtask("stress dots --debug --seed 1").expect(1);
    assert!(!checked.text.contains("smaller"), "{}", checked.text);
    checked
        .says("with overflow")
        .says("--size 1 --runs 1 --debug");
}

#[test]
#[cfg(unix)]
fn the_metadata_may_name_any_generator_and_reference() {
    let sandbox = Sandbox::new();
    let metadata = "generator = ['sh', 'make.sh', 'more']\nreference = ['sh', 'solve.sh']\n\
                    output-file = 'o'";
    sandbox
        .problem(
            "p",
            metadata,
            r#"fn main() { std::fs::write("o", "more 5 2").unwrap() }"#,
        )
        .write("crates/p/make.sh", "echo $@");
    let stress = || sandbox.xtask("stress p --seed 5 --size 2 --runs 1");
    stress().expect(1).says("write one in crates/p/solve.sh");
    sandbox.write("crates/p/solve.sh", "cat");
    stress().expect(0);
}
