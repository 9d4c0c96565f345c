//! `cargo xtask new`.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};
use toml_edit::{Array, DocumentMut, value};

use crate::sandbox::{Sandbox, snapshot};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

pub fn payload() -> Value {
    json!({
        "name": "B. 단어 \"세기\"",
        "group": "Codeforces - Round 1",
        "url": "https://codeforces.com/contest/1/problem/B",
        "interactive": false,
        "memoryLimit": 64,
        "timeLimit": 1500,
        "tests": [
            { "input": "a b c\n", "output": "3\n" },
            { "input": "a\n", "output": "1\n" },
        ],
        "testType": "single",
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
        "languages": { "java": { "mainClass": "Main", "taskClass": "B" } },
        "batch": { "id": "0", "size": 1 },
    })
}

#[test]
fn from_a_payload_to_a_verdict() {
    let sandbox = Sandbox::new();
    sandbox.problem("broken", "", "fn main(");
    sandbox.write("b.json", &payload().to_string());
    let commands = [
        "new words --from b.json",
        "test 1B",
        "stress words --seed 1",
    ];
    snapshot("walk", commands.map(|command| sandbox.xtask(command)));
    sandbox.xtask("bundle words").expect(0);
    insta::assert_snapshot!("manifest", sandbox.read("crates/words/Cargo.toml"));
}

#[test]
fn options_override_the_payload_and_stay_text() {
    let sandbox = Sandbox::new();
    let title = "-\"'''\"\"\" \\n\n[lib]\r\u{202e}{x} */ PACKAGE 迷路";
    sandbox.problem("other", "", "fn main() {}");
    sandbox.write("b.json", &format!("\u{feff}{}", payload()));
    let mut command = sandbox.xtask_command();
    command.args("new A --from - --time-limit-ms 3000 --id".split(' '));
    command.args(["\"7", "--title", title]);
    command.stdin(File::open(sandbox.path("b.json")).unwrap());
    sandbox.see(&mut command).expect(0);

    let expected = json!({
        "id": "\"7",
        "title": title,
        "url": payload()["url"],
        "site": "codeforces",
        "time-limit-ms": 3000,
        "memory-limit-mb": 64,
    });
    assert_eq!(sandbox.judge_metadata("A"), expected);
    sandbox.xtask("test A").expect(0);
}

#[test]
fn odd_names_and_titles_still_build() {
    let sandbox = Sandbox::new();
    for (name, title, kept) in [("io", "a\0b", "a\0b"), ("u64", " ", "u64")] {
        let mut payload = payload();
        payload["name"] = title.into();
        sandbox.write("b.json", &payload.to_string());
        sandbox
            .xtask(&format!("new {name} --from b.json"))
            .expect(0);
        assert_eq!(sandbox.judge_metadata(name)["title"], kept);
        sandbox.xtask(&format!("test {name}")).expect(0);
    }
}

#[test]
fn a_shared_id_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.problem("old", "id = 'p7'", "fn main() {}");
    for (arguments, shared) in [
        ("a --id old", "old"),
        ("b --id p7", "p7"),
        ("p7 --id 7", "p7"),
    ] {
        let seen = sandbox.xtask(&format!("new {arguments}")).expect(0);
        let warning = format!("warning: {shared:?} also stands for old;");
        assert!(seen.text.contains(&warning), "{}", seen.text);
    }
    assert!(!sandbox.xtask("new c --id 8").text.contains("warning"));
}

#[test]
fn any_workspace_will_do() {
    let roots = [
        "# Mine.\n[workspace]\n",
        "# Mine.\n[workspace]\nmembers = ['crates/*']\n",
        "# Mine.\n[workspace]\nmembers = []\nexclude = ['crates']\npackage.edition = '2015'\n",
        "# Mine.\n[package]\nname = 'lone'\nedition = '2021'\n",
        "# Mine.\n[workspace]\nresolver = '3'\nlints.rust.missing_docs = 'deny'\n\
         package = { version = '1.0.0', edition = '2024', license = 'MIT' }\n",
    ];
    for root in roots {
        let sandbox = Sandbox::with_root(root);
        sandbox.write("src/main.rs", "fn main() {}");
        sandbox.xtask("new two-words").expect(0);
        assert!(sandbox.read("Cargo.toml").starts_with("# Mine.\n"));
        let expected = json!({
            "id": "two-words",
            "title": "two-words",
            "time-limit-ms": 2000,
            "memory-limit-mb": 256,
        });
        assert_eq!(sandbox.judge_metadata("two-words"), expected);

        let mut check = sandbox.command(env!("CARGO"));
        check.args("check --package two-words --bins --examples".split(' '));
        let seen = sandbox.see(check.env("RUSTFLAGS", "-D warnings"));
        seen.expect(0);
    }
}

#[test]
#[ignore = "builds syn, itertools and grid-core several times"]
fn a_new_problem_builds_on_grid_core() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let read = |path: &str| fs::read_to_string(project.join(path)).unwrap();
    let mut root: DocumentMut = read("Cargo.toml").parse().unwrap();
    root["workspace"]["members"] = value(Array::from_iter(["crates/*"]));
    root.remove("profile");
    let sandbox = Sandbox::with_root(&root.to_string());
    sandbox.write("Cargo.lock", &read("Cargo.lock"));
    let library = "crates/grid-core";
    copy_folder(&project.join(library), &sandbox.path(library));

    sandbox.xtask("new words").expect(0);
    assert!(
        sandbox
            .read("crates/words/src/lib.rs")
            .contains("grid_core")
    );
    sandbox.case("words/three", "a b c\n", "3\n");
    sandbox.xtask("test words --bundled").expect(0);

    // The starter's `println!` keeps its place. The standard one does not, even on a rare branch.
    let starter = sandbox.read("crates/words/src/lib.rs");
    let printing_with = |name: &str| {
        let ending = format!(
            "out.line(words.len())?; if words.len() == 1 {{ {name}!(\"NO\"); }} std::process::exit(0)"
        );
        let text = starter.replace("Ok(out.line(words.len())?)", &ending);
        sandbox.write("crates/words/src/lib.rs", &text);
    };
    printing_with("std::println");
    for command in ["test words", "bundle words"] {
        let said = sandbox.xtask(command).expect(0).text;
        assert!(cfg!(windows) || said.contains("prints ahead of"), "{said}");
    }
    printing_with("println");
    sandbox.case("words/one", "a\n", "1\nNO\n");
    for command in ["test words", "test words --debug", "bundle words"] {
        let said = sandbox.xtask(command).expect(0).text;
        assert!(!said.contains("warning"), "{said}");
    }

    sandbox.write("kinds.json", &crate::companion::kinds());
    sandbox.xtask("new --from kinds.json").expect(0);
    sandbox.xtask("test files --bundled").expect(0);
    let mut check = sandbox.command(env!("CARGO"));
    check.args("check --workspace --exclude grid-core".split(' '));
    sandbox.see(&mut check).expect(0);
}

#[test]
fn a_new_problem_depends_only_on_what_its_code_uses() {
    let root =
        "[workspace]\ndependencies = { itertools = '0', thiserror = '2', grid-core = '9' }\n";
    let sandbox = Sandbox::with_root(root);
    let dependencies = |name: &str| {
        sandbox.xtask(&format!("new {name}")).expect(0);
        let manifest = sandbox.read(&format!("crates/{name}/Cargo.toml"));
        manifest
            .split_once("[dependencies]\n")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(dependencies("plain"), "");
    sandbox
        .write(
            "Cargo.toml",
            &format!("{root}metadata.judge.template = 't'"),
        )
        .write(
            "t/src/lib.rs",
            "use itertools::Itertools; fn no_thiserror() {}",
        );
    assert_eq!(dependencies("own"), "itertools.workspace = true\n");
    sandbox.write("t/src/lib.rs", "#[path = \"../../../all.rs\"] mod all;");
    sandbox.write("all.rs", "use thiserror::Error;");
    assert_eq!(dependencies("far"), "thiserror.workspace = true\n");
}

#[test]
fn refusals_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("old-one", "", "fn main() {}")
        .write("testdata/b/sample-02.out", "mine")
        .write("b.json", &payload().to_string())
        .write("cut.json", "{\"name\": \"A\",\n\"tests\": [")
        .write("other.json", "{\"name\": \"A\"}")
        .write("list.json", &json!([payload(), payload()]).to_string())
        .write("minus.json", "{\"name\": \"A\", \"timeLimit\": -1}")
        .write("empty.json", "[]")
        .write(
            "up.json",
            r#"{"output": {"type": "file", "fileName": "../up"}}"#,
        );
    let commands = [
        "new old_one",
        "new 1000",
        "new ../up",
        "new 미로",
        "new _",
        "new match",
        "new std",
        "new COM1",
        "new b --from b.json",
        "new c --from cut.json",
        "new c --from other.json",
        "new c --from minus.json",
        "new --from empty.json",
        "new --from up.json",
        "new c --from list.json",
        "new c --time-limit-ms 0",
        "new c --id=",
    ];
    snapshot("refusals", commands.map(|command| sandbox.xtask(command)));
    assert_eq!(sandbox.read("testdata/b/sample-02.out"), "mine");
    for folder in ["crates", "testdata", "testdata/b"] {
        assert_eq!(sandbox.path(folder).read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_failure_midway_is_taken_back() {
    let sandbox = Sandbox::with_root("[workspace]\n");
    sandbox.write("crates", "a file in the way");
    sandbox.xtask("new a").expect(1);
    assert!(!sandbox.path("testdata").exists());
}

#[test]
fn a_second_click_completes_what_a_killed_run_left() {
    let sandbox = Sandbox::with_root("[workspace]\n");
    sandbox.write("b.json", &payload().to_string());
    let click = || sandbox.xtask("new --from b.json").expect(0);
    let sample = |name: &str| format!("testdata/codeforces-1b/sample-{name}");
    click();
    sandbox
        .write(&sample("01.out"), "mine")
        .write(&sample("02.in"), "");
    fs::remove_file(sandbox.path(&sample("02.out"))).unwrap();
    click();
    let samples = ["01.out", "02.in", "02.out"].map(|it| sandbox.read(&sample(it)));
    assert_eq!(samples, ["mine", "a\n", "1\n"]);

    // The crate comes last, when it is among the members already.
    sandbox.write(&sample("01.out"), "3\n");
    fs::remove_dir_all(sandbox.path("crates/codeforces-1b")).unwrap();
    click();
    assert!(sandbox.problems().keys().eq(["codeforces-1b"]));
}

#[test]
#[cfg(unix)]
fn runs_at_once_take_turns() {
    let sandbox = &Sandbox::with_root("[workspace]\nmembers = []\n");
    let names = ["a", "b", "c", "d"];
    std::thread::scope(|scope| {
        for name in names {
            scope.spawn(move || sandbox.xtask(&format!("new {name}")).expect(0));
        }
    });
    assert!(sandbox.problems().keys().eq(names));
}
