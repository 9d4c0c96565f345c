//! What `test` shows of a failure, and `--case`, `--debug` and `--watch`.

use crate::sandbox::{Sandbox, snapshot};

/// Counts to its input, on standard error too.
const COUNTER: &str = r#"fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    for number in 1..=successor(line.parse().unwrap()) {
        println!("{number}");
        eprintln!("at {number}\x1b[2J");
    }
}

fn successor(number: u8) -> u8 {
    number + 1
}"#;

#[test]
fn a_failure_shows_a_few_lines_and_one_case_shows_all() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", COUNTER)
        .case("p/more/long", "11\n", "1\n2\n4\n")
        .case("p/right", "0\n", "1\n")
        .write("testdata/p/open.in", "1\n");
    let commands = [
        "test",
        "test --case long",
        "test p --case right.in",
        "test --case rihgt",
    ];
    snapshot("evidence", commands.map(|command| sandbox.xtask(command)));
    let by_path = sandbox.xtask("test --case ./testdata/p/right.in");
    assert_eq!(by_path.verdicts(), ["AC right"]);
    assert_eq!(
        sandbox.read("target/test/p/more/long.out").lines().count(),
        12
    );
    assert_eq!(
        sandbox.read("target/test/p/more/long.err").lines().count(),
        12
    );
}

#[test]
fn a_late_difference_is_shown_among_its_neighbours() {
    let sandbox = Sandbox::new();
    let expected = (1..=50).map(|it| format!("{}\n", if it == 30 { 0 } else { it }));
    sandbox
        .problem("p", "", COUNTER)
        .case("p/late", "49\n", &String::from_iter(expected));
    let text = sandbox.xtask("test").expect(1).text;
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(
        words.contains("… from line 27: 27 28 29 0 31 32 …"),
        "{text}"
    );
    assert!(
        words.contains("… from line 27: 27 28 29 30 31 32 …"),
        "{text}"
    );
}

#[test]
fn time_spent_waiting_is_shown() {
    let sandbox = Sandbox::new();
    let main = "fn main() { std::thread::sleep(std::time::Duration::from_millis(600)) }";
    sandbox.problem("p", "", main).case("p/1", "", "");
    sandbox.xtask("test").expect(0).says(" ms on the clock)");
}

#[test]
fn a_debug_build_catches_overflow_and_says_where() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "memory-limit-mb = 8", COUNTER)
        .case("p/wraps", "255\n", "");
    sandbox.xtask("test").expect(0);
    let seen = sandbox.xtask("test --debug").expect(1);
    assert_eq!(seen.verdicts(), ["RE wraps"]);
    let seen = seen
        .says("attempt to add with overflow")
        .says("stack backtrace:");
    let seen = seen.says("successor").says("main.rs:3:");
    assert!(!seen.text.contains("/rustc/"), "{}", seen.text);
}

#[test]
fn watching_follows_the_problem_its_libraries_and_its_cases() {
    let sandbox = Sandbox::with_root(
        "[workspace]\nmembers = ['crates/*']\nexclude = ['far']\nresolver = '2'",
    );
    let main = r#"fn main() {
        std::fs::write("crates/p/litter.txt", "").unwrap();
        println!("{}", near::NUMBER + include!("../../../extra.rs"));
    }"#;
    let library = |name, rest| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    sandbox
        .problem("p", "[dependencies]\nnear.path = '../near'", main)
        .problem("other", "", "fn main() {}")
        .write(
            "crates/near/Cargo.toml",
            &library("near", "[dependencies]\nfar.path = '../../far'"),
        )
        .write("crates/near/src/lib.rs", "pub use far::*;")
        .write("far/Cargo.toml", &library("far", ""))
        .write("far/src/lib.rs", "unfinished")
        .write("extra.rs", "0")
        .case("p/a", "", "1\n");
    let watching = sandbox.start("test p --watch");
    assert!(watching.until("watching").contains("(1 CE)"));

    let manifest = sandbox.read("crates/p/Cargo.toml");
    for (file, text, result) in [
        (
            "far/src/lib.rs",
            "pub const NUMBER: u8 = 1;",
            "1 of 1 case accepted",
        ),
        ("extra.rs", "10", "(1 WA)"),
        ("testdata/p/a.out", "11\n", "1 of 1 case accepted"),
        ("testdata/p/new/b.in", "", "(1 ??)"),
        ("crates/p/Cargo.toml", "[package", "error"),
        ("crates/p/Cargo.toml", &manifest, "(1 ??)"),
        ("crates/p/src/main.rs", "fn main() {}", "(1 WA, 1 ??)"),
    ] {
        sandbox.write("crates/other/src/main.rs", &format!("// {file}"));
        // In one step, so that there is one change to see.
        sandbox.write("draft", text);
        std::fs::create_dir_all(sandbox.path(file).parent().unwrap()).unwrap();
        // Windows may refuse while the watcher is looking at the file.
        let rename = |_| std::fs::rename(sandbox.path("draft"), sandbox.path(file)).is_ok();
        assert!((0..1000).any(rename), "cannot replace {file}");
        let round = watching.until("watching").replace('\\', "/");
        assert!(
            round.contains(&format!("{file} changed")),
            "{file}: {round}"
        );
        assert!(round.contains(result), "{file}: {round}");
    }
}
