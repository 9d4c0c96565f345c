//! Letters, and the problem of the current folder.

use serde_json::json;

use crate::companion::sent;
use crate::sandbox::{Sandbox, snapshot};

/// The problems that `test` takes. None has a binary, so nothing is built.
fn chosen(sandbox: &Sandbox, folder: &str, command: &str) -> String {
    let seen = sandbox.xtask_in(folder, command).expect(1);
    seen.after("no case was run; could not judge").into()
}

fn problem(sandbox: &Sandbox, name: &str, judge: &str) {
    let manifest = format!("[package]\nname = '{name}'\n[package.metadata.judge]\n{judge}");
    sandbox
        .write(&format!("crates/{name}/Cargo.toml"), &manifest)
        .write(&format!("crates/{name}/src/lib.rs"), "");
}

/// Receives a problem from the browser. Its crate has no binary either.
fn click(sandbox: &Sandbox, title: &str, url: &str) {
    let payload = sent(json!({ "name": title, "url": format!("https://{url}"), "group": "Cup" }));
    sandbox.write("click.json", &payload.to_string());
    sandbox.xtask("new --from click.json").expect(0);
    for folder in sandbox.path("crates").read_dir().unwrap() {
        let _ = std::fs::remove_file(folder.unwrap().path().join("src/main.rs"));
    }
}

/// Round 2001 with C and D, and then 2002 with C1, C2 and D.
fn two_rounds() -> Sandbox {
    let sandbox = Sandbox::new();
    for (round, letter) in [
        (2001, "C"),
        (2001, "D"),
        (2002, "C1"),
        (2002, "C2"),
        (2002, "D"),
    ] {
        click(
            &sandbox,
            &format!("{letter}. Task"),
            &format!("codeforces.com/contest/{round}/problem/{letter}"),
        );
    }
    sandbox
}

#[test]
fn a_letter_belongs_to_the_contest_at_hand_or_else_the_last_received() {
    let sandbox = two_rounds();
    for (folder, name) in [
        ("", "codeforces-2002d"),
        ("crates/codeforces-2001c/src", "codeforces-2001d"),
        ("testdata/codeforces-2001c", "codeforces-2001d"),
    ] {
        assert_eq!(chosen(&sandbox, folder, "test d"), name, "{folder}");
    }
    let mut seen = vec![sandbox.xtask("bundle c")];

    click(
        &sandbox,
        "D. Task",
        "codeforces.com/problemset/problem/2001/D",
    );
    assert_eq!(chosen(&sandbox, "", "test D"), "codeforces-2001d");
    assert_eq!(sandbox.read(".contest"), "codeforces-2001\n");
    seen.push(sandbox.xtask("bundle c1"));

    // As an earlier release left its folders.
    std::fs::remove_file(sandbox.path(".contest")).unwrap();
    seen.extend(["bundle d", "bundle c", "bundle e"].map(|it| sandbox.xtask(it)));
    snapshot("letters", seen);
    assert_eq!(
        chosen(&sandbox, "crates/codeforces-2001d", "test c"),
        "codeforces-2001c"
    );
}

#[test]
fn names_and_ids_come_before_letters() {
    let sandbox = Sandbox::new();
    for (name, judge) in [
        ("b", ""),
        ("own-id", "id = 'f'"),
        ("old", "id = 'C'\ntitle = 'C. Of a judge without ids'"),
        (
            "shared",
            "id = 'arc58_d'\ntitle = 'C - Shared'\ncontest = 'Cup'",
        ),
        ("cup-b", ""),
        ("cup-e", ""),
        ("cup-f", ""),
    ] {
        problem(&sandbox, name, judge);
    }
    sandbox.write(".contest", "cup\r\n");
    for (letter, name) in [("c", "shared"), ("E", "cup-e"), ("b", "b"), ("f", "own-id")] {
        assert_eq!(chosen(&sandbox, "", &format!("test {letter}")), name);
    }
    sandbox.xtask("bundle c").says("note: c is shared\n");
}

#[test]
fn another_language_is_the_same_problem_and_another_letter_is_not() {
    let sandbox = Sandbox::new();
    for (url, titles, crates) in [
        (
            "codeforces.com/contest/5/problem/A",
            ["A. Sum", "A. Сумма"],
            1,
        ),
        (
            "codeforces.com/contest/6/problems",
            ["A. Sum", "A. Сумма"],
            1,
        ),
        ("www.acmicpc.net/problem/1000", ["Sum", "합"], 1),
        ("judge.example/problem/7", ["Sum", "Summe"], 1),
        ("codeforces.com/contest/7/problems", ["A. Sum", "B. Sum"], 2),
        ("judge.example/round?id=8", ["Sum", "Product"], 2),
    ] {
        let count = || sandbox.path("crates").read_dir().map_or(0, Iterator::count);
        let before = count();
        titles.iter().for_each(|title| click(&sandbox, title, url));
        assert_eq!(count() - before, crates, "{url}");
    }
}

#[test]
fn no_name_means_the_problem_of_the_current_folder() {
    let sandbox = Sandbox::new();
    problem(&sandbox, "one", "");
    problem(&sandbox, "two", "");
    sandbox
        .write("crates/library/Cargo.toml", "[package]\nname = 'library'")
        .write("crates/library/src/lib.rs", "")
        .case("two/1", "", "");
    for (folder, names) in [
        ("crates/one/src", "one"),
        ("testdata/two", "two"),
        ("crates/library", "one, two"),
        ("", "one, two"),
    ] {
        assert_eq!(chosen(&sandbox, folder, "test"), names, "{folder}");
    }
    assert_eq!(chosen(&sandbox, "crates/one", "test two"), "two");
    for command in ["stress", "bundle"] {
        sandbox
            .xtask_in("crates/two", command)
            .says("two has no binary");
    }
    sandbox.xtask("stress").expect(2);
}
