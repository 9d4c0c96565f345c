//! Packages with several binaries, and the case folders of other tools.

use crate::sandbox::{Sandbox, snapshot};

const OBEDIENT: &str = include_str!("fixtures/obedient.rs");

fn printing(text: &str) -> String {
    format!("fn main() {{ println!({text:?}) }}")
}

#[test]
fn one_package_holds_a_whole_round() {
    let manifest = "[package]\nname = 'round'\nedition = '2021'\n[features]\nlate = []\n\
                    [[bin]]\nname = 'b'\nrequired-features = ['late']";
    let sandbox = Sandbox::with_root(manifest);
    sandbox
        .write("src/bin/a.rs", &printing("a"))
        .write("src/bin/b.rs", &printing("b"))
        .write("examples/round-b-generator.rs", &printing("input"))
        .write("examples/b-reference.rs", &printing("c"))
        .case("round/a/1", "", "a\n")
        .case("round/b/1", "", "b\n");
    let commands = [
        "test",
        "test --bin b",
        "test round --bin a --cases testdata",
        "test --bin z",
        "stress round",
        "stress round --bin a",
        "stress round --bin b --seed 1 --size 1 --runs 1",
    ];
    snapshot("round", commands.map(|command| sandbox.xtask(command)));

    // With one binary written so far, the other's cases are still not its own.
    sandbox.write("Cargo.toml", manifest.split("[features]").next().unwrap());
    std::fs::remove_file(sandbox.path("src/bin/b.rs")).unwrap();
    assert_eq!(sandbox.xtask("test").expect(0).verdicts(), ["AC a/1"]);
    sandbox
        .write("examples/a-generator.rs", &printing("input"))
        .write("examples/a-reference.rs", &printing("c"));
    let stressed = sandbox.xtask("stress --bin a --size 1 --runs 1").expect(1);
    assert!(
        sandbox.path("testdata/round/a/stress-01.in").is_file(),
        "{}",
        stressed.text
    );
}

#[test]
fn a_main_without_cases_gives_way_to_the_other_binaries() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("round", "", &printing("Hello, world!"))
        .write("crates/round/src/bin/a.rs", &printing("a"))
        .case("round/a/of-a", "", "a\n");
    assert_eq!(sandbox.xtask("test").expect(0).verdicts(), ["AC of-a"]);
    sandbox.case("round/of-main", "", "Hello, world!\n");
    assert_eq!(sandbox.xtask("test").expect(0).verdicts(), ["AC of-main"]);
}

#[test]
fn cases_are_found_in_subfolders_and_in_pairs_of_folders() {
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "", OBEDIENT)
        .problem("q", "", OBEDIENT)
        .write("crates/p/examples/demo.rs", &printing("demo"))
        .case("p/demo/1", "", "demo\n")
        .case("p/.git/1", "", "");
    for (input, answer) in [
        ("1.in", "1.out"),
        ("data/sample/1.in", "data/sample/1.ans"),
        ("data/secret/big/1.in", "data/secret/big/1.ans"),
        ("in/1.in", "out/1.out"),
        ("in/2.v1.txt", "out/2.v1.txt"),
        ("in/3", "out/3"),
        ("more/in/10.txt", "more/out/10.txt"),
        ("polygon/01", "polygon/01.a"),
        ("Input/IN_1.txt", "Output/out_1.TXT"),
    ] {
        sandbox
            .write(&format!("testdata/p/{input}"), &format!("echo\n{input}"))
            .write(&format!("testdata/p/{answer}"), input);
    }
    sandbox
        .write("testdata/p/out/stray.txt", "")
        .write("testdata/p/gen/1.in", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", sandbox.path("testdata/p/data/up")).unwrap();
    let commands = ["test p", "test p --example demo", "test q --cases testdata"];
    snapshot(
        "case-folders",
        commands.map(|command| sandbox.xtask(command)),
    );
    let elsewhere = sandbox.xtask("bundle q --cases testdata/p/data/secret");
    elsewhere.expect(0).says("ran 1 case\n");
    sandbox
        .xtask("bundle q --cases testdata/p/out")
        .expect(1)
        .says("1.out is ignored")
        .says("no cases in");
}

#[test]
fn a_problem_without_a_binary_holds_up_no_other() {
    let sandbox = Sandbox::new();
    sandbox
        .write(
            "crates/a/Cargo.toml",
            "[package]\nname = 'a'\n[package.metadata.judge]",
        )
        .write("crates/a/src/lib.rs", "")
        .problem("b", "", "fn main() {}")
        .case("b/1", "", "");
    sandbox
        .xtask("test")
        .expect(1)
        .says("1 of 1 case accepted; could not judge a");
    sandbox.xtask("stress a").expect(1).says("a has no binary");
}

#[test]
fn ids_match_in_any_case() {
    let sandbox = Sandbox::new();
    for (name, id) in [("first", "954G"), ("lower", "ab"), ("upper", "AB")] {
        sandbox.problem(name, &format!("id = '{id}'"), "fn main() {}");
        sandbox.case(&format!("{name}/{name}"), "", "");
    }
    for (typed, name) in [("954g", "first"), ("FIRST", "first"), ("AB", "upper")] {
        let seen = sandbox.xtask(&format!("test {typed}")).expect(0);
        assert_eq!(seen.verdicts(), [format!("AC {name}")]);
    }
    sandbox
        .xtask("test Ab")
        .expect(2)
        .says("these:\n  lower\n  upper\n");
    let far = sandbox.xtask("test zebra").expect(2);
    assert_eq!(far.text, "error: no problem is called `zebra`\n");
}

#[test]
fn a_references_bundle_is_tried_on_the_problems_cases() {
    let slow = r#"fn main() { std::thread::sleep(std::time::Duration::from_millis(1100)); println!("1") }"#;
    let sandbox = Sandbox::new();
    sandbox
        .problem("p", "time-limit-ms = 1\noutput-file = 'o'", "fn main() {}")
        .write("crates/p/examples/p-reference.rs", slow)
        .case("p/1", "", "1\n");
    let bundle = || sandbox.xtask("bundle p --example p-reference");
    bundle().expect(0).says("ran 1 case\n");

    sandbox.write("crates/p/examples/p-reference.rs", &printing("2"));
    bundle()
        .expect(1)
        .says("the bundle gets WA on testdata/p/1.in");
    sandbox.case("p/p-reference/1", "", "3\n");
    bundle().expect(1).says("p-reference/1.in");
}
