//! Settings for one program of a package, and those that come from its judge.

use crate::sandbox::Sandbox;

const OBEDIENT: &str = include_str!("fixtures/obedient.rs");

#[test]
fn a_programs_own_table_comes_before_the_packages() {
    let metadata = "time-limit-ms = 700\nmemory-limit-mb = 99\n\
                    bin.b = { time-limit-ms = 900, compare = 'tokens', id = 77, timelimit = 1 }\n\
                    bin.z.compare = 'exact'";
    let sandbox = Sandbox::with_root(&format!(
        "[package]\nname = 'round'\nedition = '2021'\n[package.metadata.judge]\n{metadata}"
    ));
    for name in ["a", "b"] {
        sandbox.write(&format!("src/bin/{name}.rs"), OBEDIENT).case(
            &format!("round/{name}/{name}"),
            "echo\n1  2",
            "1 2",
        );
    }
    let seen = sandbox.xtask("test").says("no bin is called `z`");
    let seen = seen.says("judge.bin.b] of round: no key is called `timelimit`");
    assert!(seen.after("  WA   a").contains("/ 700 ms"), "{}", seen.text);
    assert!(seen.after("  AC   b").contains("/ 900 ms"), "{}", seen.text);
    assert!(seen.after("  AC   b").contains("/ 99 MB"), "{}", seen.text);
    assert_eq!(sandbox.xtask("test 77").verdicts(), ["AC b"]);
}

#[test]
fn kattis_compares_words_in_any_case_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.case("p/1", "echo\nYes  1", "YES\n1");
    for (more, verdict) in [
        ("", "AC 1"),
        ("compare = 'tokens'", "WA 1"),
        ("ignore-case = false", "WA 1"),
    ] {
        sandbox.problem("p", &format!("convention = 'kattis'\n{more}"), OBEDIENT);
        assert_eq!(sandbox.xtask("test").verdicts(), [verdict], "{more}");
    }
}

#[test]
fn library_checker_gives_a_gigabyte() {
    let sandbox = Sandbox::new();
    sandbox.case("p/1", "", "");
    for metadata in [
        "site = 'library-checker'",
        "url = 'https://judge.yosupo.jp/problem/aplusb'",
    ] {
        sandbox.problem("p", metadata, "fn main() {}");
        sandbox.xtask("test").expect(0).says("/ 1024 MB");
    }
}
