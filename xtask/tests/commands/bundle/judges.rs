//! What each judge sets and supplies. The crates here only borrow the names of real ones.

use crate::sandbox::{Sandbox, snapshot};

const FREE: &str = "license = \"0BSD\"\n";

/// The package `app` with `metadata`, `dependencies` and `main`, which has to print `output`.
fn app(metadata: &str, dependencies: &str, main: &str, output: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let tables = format!("{metadata}\n[dependencies]\n{dependencies}");
    sandbox
        .problem("app", &tables, main)
        .case("app/only", "", output);
    sandbox
}

fn notes(text: &str) -> Vec<&str> {
    let notes = text.lines().filter_map(|line| line.strip_prefix("note: "));
    notes.filter(|note| !note.contains("rustup")).collect()
}

#[test]
fn a_judge_is_listed_with_its_second_hand_facts_marked() {
    let commands = [
        "judges CodinGame",
        "judges codeforces",
        "judges luogu",
        "judges atcodr",
    ];
    let sandbox = Sandbox::new();
    snapshot("judge-details", commands.map(|it| sandbox.xtask(it)));
    let atcoder = sandbox.xtask("judges atcoder").expect(0);
    assert_eq!(atcoder.after("cfgs"), "atcoder");
    assert_eq!(atcoder.after("  proconio"), "0.5.0 +derive");
}

#[test]
fn the_check_sets_the_judges_cfgs_and_environment() {
    let main = r#"fn main() {
        let has_variable = option_env!("ONLINE_JUDGE").is_some();
        println!("{} {} {has_variable}", cfg!(atcoder), cfg!(ONLINE_JUDGE));
    }"#;
    let sandbox = app("", "", main, "");
    for (judge, output) in [
        ("atcoder", "true false false\n"),
        ("codeforces", "false true false\n"),
        ("luogu", "false false true\n"),
    ] {
        sandbox.case("app/only", "", output);
        sandbox.xtask(&format!("bundle --judge {judge}")).expect(0);
    }
}

#[test]
fn only_a_compatible_version_with_the_features_used_is_left_out() {
    let dependencies = r#"
        iter = { package = "itertools", version = "0.14", features = ["std"] }
        rand = "0.8"
        regex = { version = "1", features = ["extra"] }
        other = "1"
    "#;
    let main = r#"fn main() { println!("{}", iter::N + rand::N + regex::N + other::N); }"#;
    let sandbox = app("site = \"codingame\"", dependencies, main, "4\n");
    let features = format!("{FREE}[features]\ndefault = [\"std\"]\nstd = []\nextra = []\n");
    for (name, version) in [
        ("itertools", "0.14.0"),
        ("rand", "0.8.0"),
        ("regex", "1.11.2"),
        ("other", "1.0.0"),
    ] {
        sandbox.published(name, version, &features, "pub const N: u8 = 1;");
    }
    let seen = sandbox.xtask("bundle --judge-crates").expect(0);
    assert_eq!(
        notes(&seen.text),
        [
            "other 1.0.0 is inlined: codingame does not supply it",
            "rand 0.8.0 is inlined: codingame has version 0.9.2",
            "regex 1.11.2 is inlined: codingame has it without `extra`",
            "codingame supplies itertools 0.14.0",
        ]
    );
    let bundle = sandbox.read("target/bundle/app.rs");
    assert_eq!(bundle.matches("const N").count(), 3, "{bundle}");
    assert!(bundle.contains("app --judge codingame --judge-crates` for"));
    sandbox
        .xtask("bundle --verify target/bundle/app.rs")
        .expect(0);

    let seen = sandbox.xtask("bundle --max-size 10").expect(1);
    let advice = "codingame supplies itertools, regex, which `--judge codingame --judge-crates`";
    assert!(seen.text.contains(advice), "{}", seen.text);
}

#[test]
fn the_check_uses_the_judges_version() {
    let main = r#"fn main() { println!("{}", regex::NEW); }"#;
    let metadata = "site = \"codingame\"\njudge-crates = true";
    let sandbox = app(metadata, "regex = \"1.12\"", main, "1\n");
    sandbox.published("regex", "1.11.2", FREE, "").published(
        "regex",
        "1.12.0",
        FREE,
        "pub const NEW: u8 = 1;",
    );
    for command in ["bundle", "test --bundled"] {
        let seen = sandbox.xtask(command).expect(1);
        let blame = "with the judge's versions of its crates, rejects";
        assert!(seen.text.contains(blame), "{}", seen.text);
    }
    // Another judge gets a std-only bundle.
    sandbox.xtask("bundle --judge kattis").expect(0);
}

const MACROS: &str = r#"
    #[macro_export]
    macro_rules! hex { ($x:expr) => { format!("{:x} {}", $x.doubled(), crate::BASE) }; }
    pub fn parsed<T: std::str::FromStr>() -> T { "4".parse().ok().unwrap() }
"#;

const DERIVE: &str = r#"
    use proc_macro::TokenStream;
    #[proc_macro_derive(Shown, attributes(with))]
    pub fn shown(_: TokenStream) -> TokenStream {
        "impl Mint { fn shown() -> u8 { SHOWN } }".parse().unwrap()
    }
"#;

const USER: &str = r#"#[macro_use]
extern crate maplit;

const BASE: u8 = 16;
const SHOWN: u8 = 7;
const UNUSED_MARKER: u8 = 0;

#[derive(argio::Shown)]
#[with(SHOWN)]
struct Mint(u8);

impl Mint {
    fn doubled(self) -> u8 { self.0 * 4 }
}

impl std::str::FromStr for Mint {
    type Err = ();
    fn from_str(text: &str) -> Result<Self, ()> { Ok(Self(text.as_bytes()[0] - b'0')) }
}

fn main() {
    println!("{} {}", hex!(maplit::parsed::<Mint>()), Mint::shown());
}
"#;

#[test]
fn their_macros_stay_as_written_and_keep_what_they_use() {
    let metadata = "site = \"atcoder\"\njudge-crates = true";
    let sandbox = app(
        metadata,
        "maplit = \"1\"\nargio = \"0.2\"",
        USER,
        "10 16 7\n",
    );
    sandbox
        .published("maplit", "1.0.2", FREE, MACROS)
        .published("argio", "0.2.0", "[lib]\nproc-macro = true\n", DERIVE);
    sandbox.xtask("bundle").expect(0);
    let bundle = sandbox.read("target/bundle/app.rs");
    assert!(
        bundle.contains("#[derive(argio::Shown)]\n#[with(SHOWN)]"),
        "{bundle}"
    );
    assert!(
        !bundle.contains("macro_rules") && !bundle.contains("UNUSED_MARKER"),
        "{bundle}"
    );
}

#[test]
fn a_bundle_that_names_none_of_their_crates_needs_no_scratch_project() {
    let main = r#"fn main() { println!("{}", util::seven()); }"#;
    let util = "const SHOWN: u8 = 7; #[derive(argio::Shown)] struct Mint;
        pub fn seven() -> u8 { Mint::shown() }";
    let metadata = "site = \"atcoder\"\njudge-crates = true";
    let sandbox = app(
        metadata,
        "maplit = \"1\"\nutil.path = \"../util\"",
        main,
        "7\n",
    );
    sandbox
        .package("util", 2021, "[dependencies]\nargio = \"0.2\"\n")
        .write("crates/util/src/lib.rs", util)
        .published("maplit", "1.0.2", FREE, "")
        .published("argio", "0.2.0", "[lib]\nproc-macro = true\n", DERIVE);
    let seen = sandbox.xtask("bundle").expect(0);
    assert_eq!(notes(&seen.text), [""; 0]);
    assert!(!sandbox.path("target/xtask/judges").exists());
}

#[test]
fn a_crate_is_inlined_with_one_whose_types_it_takes() {
    let main = r#"fn main() { println!("{}", rand::take(seed::Seed(regex::N + quiet::N))); }"#;
    let dependencies = "rand = \"0.9\"\nregex = \"1\"\nquiet = \"1\"\nseed = \"1\"";
    let sandbox = app("site = \"codingame\"", dependencies, main, "2\n");
    let on = |name| format!("{FREE}[dependencies]\n{name} = \"1\"\n");
    sandbox
        .published("seed", "1.0.0", FREE, "pub struct Seed(pub u8);")
        .published("quiet", "1.0.0", FREE, "pub const N: u8 = 1;")
        .published(
            "regex",
            "1.11.2",
            &on("quiet"),
            "pub const N: u8 = quiet::N;",
        )
        .published(
            "rand",
            "0.9.2",
            &on("seed"),
            "pub fn take(it: seed::Seed) -> u8 { it.0 }",
        );
    let seen = sandbox.xtask("bundle --judge-crates").expect(0);
    assert_eq!(
        notes(&seen.text),
        [
            "quiet 1.0.0 is inlined: codingame does not supply it",
            "rand 0.9.2 is inlined: it shares types with seed 1.0.0, which is inlined",
            "seed 1.0.0 is inlined: codingame does not supply it",
            "codingame supplies regex 1.11.2",
        ]
    );
}

#[test]
fn a_refusal_in_a_crate_that_a_judge_supplies_mentions_the_option() {
    let main = r#"fn main() { println!("{}", unsafe { libc::abs(-1) }); }"#;
    let sandbox = app("", "libc = \"0.2\"", main, "1\n");
    sandbox.published(
        "libc",
        "0.2.175",
        FREE,
        "extern \"C\" { pub fn abs(n: i32) -> i32; }",
    );
    let advises = |command| {
        sandbox
            .xtask(command)
            .expect(1)
            .text
            .contains("--judge-crates")
    };
    assert!(advises("bundle --judge dmoj"));
    assert!(!advises("bundle --judge kattis"));
    sandbox
        .xtask("bundle --judge dmoj --judge-crates")
        .expect(0);
    sandbox.xtask("bundle --judge-crates").expect(2);
}
