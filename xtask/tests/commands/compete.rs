//! Packages as cargo-compete makes them.

use crate::sandbox::{Sandbox, snapshot};

const MANIFEST: &str = r#"[package]
name = "abc1"
version = "0.1.0"
edition = "2021"

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
b = { name = "abc1-b", problem = { url = "https://atcoder.jp/contests/abc1/tasks/abc1_b" } }

[[bin]]
name = "abc1-a"
path = "src/bin/a.rs"

[[bin]]
name = "abc1-b"
path = "src/bin/b.rs"
"#;

const SUITE: &str = r#"---
type: Batch
timelimit: 2s 500ms
match:
  Float:
    relative_error: ~
    absolute_error: 1e-3

cases:
  - name: sample1
    in: |
      0.5
    out: |
      0.5004
  - name: ../strict
    in: "1 "
    out: 1
    timelimit: 700ms
    match: Exact

extend:
  - type: Text
    path: "./a"
    in: /in/*.txt
    out: /out/*.txt
  - type: Text
    path: "./absent"
    in: /in/*.txt
    out: /out/*.txt
  - type: SystemTestCases
"#;

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

fn contest() -> Sandbox {
    let sandbox = Sandbox::with_root(MANIFEST);
    sandbox
        .write("src/bin/a.rs", ECHO)
        .write("src/bin/b.rs", ECHO);
    sandbox
}

#[test]
fn a_suite_and_its_files_name_their_problem() {
    let sandbox = contest();
    let text = "type: Batch\nextend: [{ type: Text, path: b, in: /in/*, out: /out/* }]";
    sandbox
        .write("testcases/a.yml", SUITE)
        .write("testcases/b.yml", text)
        .write("testcases/b/in/own.txt", "2")
        .write("testcases/b/out/own.txt", "2");
    for file in ["testcases/b.yml", "testcases/b/in/own.txt"] {
        assert_eq!(
            sandbox.xtask(&format!("test {file}")).verdicts(),
            ["AC own"]
        );
    }
}

#[test]
fn an_alias_leads_to_its_suite() {
    let sandbox = contest();
    sandbox
        .write("testcases/a.yml", SUITE)
        .write("testcases/a/in/big.txt", "2")
        .write("testcases/a/out/big.txt", "2.0")
        .write("testcases/a/in/odd.dat", "")
        .write("testcases/b.yml", "---\ntype: Interactive\ntimelimit: 2s\n");
    let mut seen = vec![sandbox.xtask("test")];
    sandbox.write("testcases/b.yml", "type: Batch\ncases:\n  - input: 1\n");
    seen.push(sandbox.xtask("test B"));
    snapshot("compete", seen);

    let accepted = SUITE.replace("Exact", "SplitWhitespace");
    sandbox.write("testcases/a.yml", &accepted);
    let bundled = sandbox.xtask("bundle a").expect(0);
    bundled
        .says("abc1-abc1-a.rs")
        .says("edition 2024")
        .says("ran 3 cases");

    sandbox
        .case("abc1/a/mine", "1", "1")
        .write("examples/a-generator.rs", "fn main() { print!(\"1\") }")
        .write("examples/a-reference.rs", "fn main() { print!(\"1.01\") }");
    sandbox
        .xtask("stress a")
        .expect(1)
        .says("stress abc1-a --seed");
    let saved = sandbox.xtask("test abc1-a --case stress-01").expect(1);
    assert_eq!(saved.verdicts(), ["WA stress-01"]);
    assert!(sandbox.path("testdata/abc1/a/stress-01.in").is_file());
    assert_eq!(sandbox.read("testcases/a.yml"), accepted);

    sandbox.case("abc1/abc1-a/other", "1", "1");
    let both = sandbox.xtask("test a").expect(1);
    both.says("AC   mine").says("AC   other");
}

#[test]
fn advice_to_loosen_the_comparison_is_for_one_problem() {
    let sandbox = contest();
    let suite = "type: Batch\ncases: [{ in: Yes, out: YES }]";
    sandbox
        .write("testcases/a.yml", suite)
        .write("testcases/b.yml", suite);
    let wrong = sandbox.xtask("test b");
    let table = wrong
        .text
        .split_once("add to ")
        .unwrap()
        .1
        .split_once(':')
        .unwrap()
        .0;
    sandbox.write(
        "Cargo.toml",
        &format!("{MANIFEST}{table}\nignore-case = true"),
    );
    assert_eq!(sandbox.xtask("test").verdicts(), ["WA 1", "AC 1"]);
}

#[test]
fn each_binary_has_its_own_judge() {
    let sandbox = contest();
    let mixed = MANIFEST.replace(
        "atcoder.jp/contests/abc1/tasks/abc1_b",
        "codeforces.net/contest/1/problem/B",
    );
    sandbox.write("Cargo.toml", &mixed);
    for (alias, judge) in [("a", "atcoder"), ("b", "codeforces")] {
        let bundle = sandbox.xtask(&format!("bundle {alias} --stdout --no-check"));
        bundle.expect(0).says(&format!("--judge {judge}`"));
    }
}

#[test]
fn tagged_matches_are_read_and_unknown_keys_are_pointed_out() {
    let sandbox = contest();
    let suite = "type: Batch\nmatch: !Float { absolute_error: 0.1 }\ncases:\n\
                 - { in: 1.0, out: 1.05 }\n- { in: 1, output: 1 }\n\
                 - { in: 1, out: 2, match: !Float { relative_error: 0.6 } }";
    sandbox.write("testcases/a.yml", suite);
    let seen = sandbox.xtask("test a").says("the key `output` is unknown");
    assert_eq!(seen.verdicts(), ["AC 1", "?? 2", "AC 3"]);
}

#[test]
#[cfg(target_os = "linux")]
fn downloaded_system_tests_are_cases_and_a_checker_stays_shell_text() {
    let sandbox = contest();
    let folder = "cache/cargo-compete/system-test-cases/atcoder.jp/contests/abc1/tasks/abc1_a";
    let suite = "type: Batch\nmatch: { Checker: { cmd: ./check.sh, shell: Bash } }\n\
                 extend: [{ type: SystemTestCases }]";
    sandbox
        .write("testcases/a.yml", suite)
        .write("check.sh", "cmp \"$ACTUAL_OUTPUT\" \"$EXPECTED_OUTPUT\"");
    sandbox.see(sandbox.command("chmod").args(["+x", "check.sh"]));
    for (file, text) in [("in/1", "1"), ("out/1", "1"), ("in/2", "1"), ("out/2", "2")] {
        sandbox.write(&format!("{folder}/{file}.txt"), text);
    }
    let mut test = sandbox.xtask_command();
    test.args(["test", "a"])
        .env("XDG_CACHE_HOME", sandbox.path("cache"));
    assert_eq!(sandbox.see(&mut test).verdicts(), ["AC 1", "WA 2"]);
}

#[test]
#[cfg(unix)]
fn a_moved_suite_and_its_checker_are_followed_unless_the_metadata_says_otherwise() {
    let suite = r#"
        type: Batch
        timelimit: 1s
        match:
          Checker:
            cmd: grep -q -F -f "$ACTUAL_OUTPUT" "$EXPECTED_OUTPUT" || exit 7
            shell: Bash
        cases: [{ in: left, out: left or right }, { in: up, out: left or right }]"#;
    let sandbox = contest();
    sandbox
        .write(
            "compete.toml",
            "test-suite = './all/{{ contest }}/{{ bin_alias | kebabcase }}.yml'",
        )
        .write("all/abc1/b.yml", suite);
    assert_eq!(sandbox.xtask("test --bin b").verdicts(), ["AC 1", "WA 2"]);
    sandbox.write(
        "Cargo.toml",
        &format!("{MANIFEST}[package.metadata.judge]\ncompare = 'tokens'"),
    );
    let overridden = sandbox.xtask("test b").says("overrides `match`");
    assert_eq!(overridden.verdicts(), ["WA 1", "WA 2"]);
}
