//! `cargo xtask new --from` without a name: whole contests, and every kind of problem.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::new::payload;
use crate::sandbox::{Sandbox, snapshot};

/// A payload with these fields changed.
pub fn sent(changes: Value) -> Value {
    let mut payload = payload();
    for (key, value) in changes.as_object().unwrap() {
        payload[key] = value.clone();
    }
    payload
}

/// A stream of two problems with the ids `files` and `talk`.
pub fn kinds() -> String {
    // Windows allows no quotation mark in a file's name.
    let quote = if cfg!(windows) { "'" } else { "\"" };
    let input = "a \"{{output-file}}\" PACKAGE.in".replace('"', quote);
    let files = sent(json!({
        "name": "Files",
        "group": "Cup",
        "url": "https://judge.example/problems/files",
        "input": { "type": "file", "fileName": input },
        "output": { "type": "file", "fileName": "답.out" },
    }));
    let talk = sent(json!({
        "name": "Talk",
        "group": "Cup",
        "url": "https://judge.example/problems/talk",
        "interactive": true,
    }));
    format!("{files}\n{talk}\n")
}

#[test]
fn a_contest_gets_distinct_names_and_ids() {
    let cup = "Judge - Winter Cup";
    let table = [
        (
            "A - Sum",
            "",
            "https://atcoder.jp/contests/abc300/tasks/abc300_a",
            "abc300-a",
            "abc300_a",
        ),
        (
            "A. One",
            "",
            "https://codeforces.com/contest/9/problems",
            "codeforces-9a",
            "9A",
        ),
        (
            "B. Two",
            "",
            "https://codeforces.com/contest/9/problems",
            "codeforces-9b",
            "9B",
        ),
        (
            "Hello",
            "Kattis",
            "https://open.kattis.com/problems/hello",
            "kattis-hello",
            "hello",
        ),
        (
            "Three",
            cup,
            "https://judge.example/room#Cup/problems/C",
            "judge-winter-cup-c",
            "C",
        ),
        (
            "First",
            cup,
            "https://judge.example/round?id=5",
            "judge-5",
            "5",
        ),
        (
            "Second",
            cup,
            "https://judge.example/round?id=5",
            "judge-winter-cup-second",
            "judge-winter-cup-second",
        ),
        (
            "C) Third",
            cup,
            "https://judge.example/round?id=5",
            "judge-5c",
            "5C",
        ),
        ("길", "", "https://judge.example/%EA%B8%B8", "judge", "길"),
        ("../../up", "/etc", "", "etc-up", "etc-up"),
        ("std", "", "", "std-2", "std-2"),
    ];
    let payloads = table
        .map(|(name, group, url, ..)| sent(json!({ "name": name, "group": group, "url": url })));
    let sandbox = Sandbox::new();
    sandbox.write("all.json", &json!(payloads).to_string());
    sandbox.xtask("new --from all.json").expect(0);

    let problems = sandbox.problems();
    let ids = problems
        .iter()
        .map(|(name, judge)| (name.as_str(), judge["id"].as_str().unwrap()));
    let expected = table.iter().map(|&(.., name, id)| (name, id)).sorted();
    assert_eq!(ids.collect_vec(), expected.collect_vec());
    let site = |name: &str| json!([problems[name]["site"], problems[name]["judge-crates"]]);
    assert_eq!(site("abc300-a"), json!(["atcoder", true]));
    assert_eq!(site("codeforces-9a"), json!(["codeforces", null]));
    assert_eq!(site("judge-5"), json!([null, null]));

    sandbox.xtask("new --from all.json").expect(0);
    assert_eq!(sandbox.problems(), problems);
}

#[test]
fn a_problem_sent_again_changes_nothing() {
    let sandbox = Sandbox::new();
    let elsewhere = sent(json!({ "url": "https://codeforces.com/problemset/problem/1/B" }));
    sandbox.write("b.json", &payload().to_string());
    sandbox.write("again.json", &elsewhere.to_string());
    sandbox.xtask("new mine --from b.json").expect(0);
    let edited = ["crates/mine/src/lib.rs", "testdata/mine/sample-01.out"];
    for file in edited {
        sandbox.write(file, "mine");
    }
    sandbox
        .xtask("new --from again.json")
        .expect(0)
        .says("already here as mine");
    assert_eq!(edited.map(|file| sandbox.read(file)), ["mine"; 2]);
    assert_eq!(sandbox.problems().len(), 1);
}

#[test]
fn impossible_limits_give_way() {
    let sandbox = Sandbox::new();
    let payload = sent(json!({ "timeLimit": 0, "memoryLimit": 1 }));
    sandbox.write("b.json", &payload.to_string());
    sandbox
        .xtask("new a --from b.json")
        .expect(0)
        .says("time limit of 0 ms");
    sandbox
        .xtask("new b --from b.json --time-limit-ms 500")
        .expect(0);
    for (name, time) in [("a", 2000), ("b", 500)] {
        let judge = sandbox.judge_metadata(name);
        assert_eq!(
            [&judge["time-limit-ms"], &judge["memory-limit-mb"]],
            [time, 256]
        );
    }
}

#[test]
fn named_files_and_interactors_work_as_made() {
    let sandbox = Sandbox::new();
    sandbox.write("kinds.json", &kinds());
    let mut seen = vec![
        sandbox.xtask("new --from kinds.json"),
        sandbox.xtask("test"),
    ];
    sandbox.write("testdata/cup-talk/1.in", "5\n");
    let unwritten = sandbox
        .xtask("test talk")
        .expect(1)
        .says("not yet implemented");
    assert_eq!(unwritten.verdicts(), ["?? 1"]);

    // The example in the interactor's comment, against a binary search.
    let interactor = "crates/cup-talk/examples/cup-talk-interactor.rs";
    let stub = sandbox.read(interactor);
    let example = stub
        .split("```")
        .nth(1)
        .unwrap()
        .replace("///", "")
        .replace("ignore", "");
    sandbox.write(
        interactor,
        &stub.replace("todo!(\"play the judge's part\")", &example),
    );
    seen.push(sandbox.xtask("test talk"));
    snapshot("kinds", seen);
    let search = r#"pub fn solve() {
        let mut lines = std::io::stdin().lines();
        let is_reached = |number: &u32| {
            println!("? {number}");
            lines.next().unwrap().unwrap() == ">="
        };
        println!("! {}", Vec::from_iter(1..100).partition_point(is_reached));
    }"#;
    sandbox.write("crates/cup-talk/src/lib.rs", search);
    sandbox
        .xtask("bundle")
        .expect(0)
        .says("ran 2 cases")
        .says("ran 1 case\n");
}
