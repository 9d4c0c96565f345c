//! Letters, and the problem of the current folder.

use std::thread;
use std::time::Duration;

use crate::sandbox::Sandbox;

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

#[test]
fn a_letter_means_the_problem_that_was_made_last() {
    let sandbox = Sandbox::new();
    for (name, judge) in [
        ("b", ""),
        ("own-id", "id = 'f'"),
        (
            "first-round",
            "id = 'C'\ntitle = 'C. Of a judge without ids'",
        ),
        ("old-c", "id = '999C'"),
        ("old-d", "id = '999D'"),
        ("fresh", "id = 'arc58_d'\ntitle = 'C - Shared'"),
        ("fresh-b", ""),
        ("fresh-f", ""),
    ] {
        problem(&sandbox, name, judge);
        // A file system's clock ticks every few milliseconds.
        thread::sleep(Duration::from_millis(30));
    }
    problem(&sandbox, "old-c", "id = '999C'\nstack-mb = 64");
    for (letter, name) in [("c", "fresh"), ("D", "old-d"), ("b", "b"), ("f", "own-id")] {
        assert_eq!(chosen(&sandbox, "", &format!("test {letter}")), name);
    }
    sandbox.xtask("bundle c").says("note: c is fresh\n");
    sandbox.xtask("test e").expect(2);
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
