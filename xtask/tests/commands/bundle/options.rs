//! What the command writes and says, option by option.

use crate::sandbox::{Sandbox, snapshot};

const DOUBLER: &str = r#"//! Doubles a number.

use util::parse;

/// The whole solution.
fn main() {
    #[cfg(not(bundled))]
    util::greet();
    // One line is all there is.
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", util::twice!(parse::number(&line))); // Never negative.
}

#[test]
fn never_bundled() {}
"#;

const UTIL: &str = r#"//! Helpers.
//!
//! Only the first paragraph is of use in a bundle.

pub mod parse;

/// Says hello.
pub fn greet() {
    eprintln!("hello");
}

#[macro_export]
macro_rules! twice {
    ($n:expr) => {
        $crate::parse::FACTOR * $n
    };
}
"#;

const PARSE: &str = "pub const FACTOR: u32 = 2;

pub(crate) fn trimmed(text: &str) -> &str {
    text.trim()
}

/// Reads a number.
#[must_use]
pub fn number(text: &str) -> u32 {
    crate::parse::trimmed(text).parse().unwrap()
}
";

fn doubler() -> Sandbox {
    let sandbox = Sandbox::app_and_util((2021, DOUBLER), (2021, UTIL));
    let judge = "[package.metadata.judge]\nid = 1000\ntitle = \"두 배\\nfn main() {}\"\n";
    sandbox
        .package(
            "app",
            2021,
            &format!("{judge}[dependencies]\nutil.path = \"../util\"\n"),
        )
        .write("crates/util/src/parse.rs", PARSE)
        .case("app/four", "4\n", "8\n");
    sandbox
}

#[test]
fn a_small_bundle_in_both_styles() {
    let sandbox = doubler();
    let commands = [
        "bundle 1000 --stdout",
        "bundle app --stdout --minify --judge AtCoder --no-check",
    ];
    snapshot(
        "small-bundle",
        commands.map(|command| sandbox.xtask(command)),
    );
    assert_eq!(sandbox.read("crates/app/src/main.rs"), DOUBLER);
}

#[test]
fn over_the_limit_it_minifies_and_then_shows_what_takes_the_room() {
    let sandbox = doubler();
    let commands = ["bundle --max-size 600 --no-check", "bundle --max-size 100"];
    snapshot("size-limit", commands.map(|command| sandbox.xtask(command)));
}

#[test]
fn a_failed_check_leaves_the_previous_file_whole() {
    let sandbox = doubler();
    let first = sandbox.xtask("bundle");
    let before = sandbox.read("target/bundle/app.rs");
    sandbox.write("crates/util/src/parse.rs", &PARSE.replace("= 2", "= 3"));
    snapshot("failed-check", [first, sandbox.xtask("bundle")]);
    assert_eq!(sandbox.read("target/bundle/app.rs"), before);
}

#[test]
fn compile_errors_point_at_the_original_line() {
    let sandbox = doubler();
    // Cargo accepts this; only the judge's cfg brings the error out.
    let for_judge = "#[cfg(ONLINE_JUDGE)]\n    let _: u8 = text;\n    text.trim()";
    sandbox.write(
        "crates/util/src/parse.rs",
        &PARSE.replace("text.trim()", for_judge),
    );
    let seen = sandbox
        .xtask("bundle --judge codeforces --minify")
        .expect(1);
    assert_eq!(
        seen.after("  -->").replace('\\', "/"),
        "crates/util/src/parse.rs:5"
    );

    sandbox.write(
        "crates/util/src/parse.rs",
        &PARSE.replace("text.trim()", "missing"),
    );
    let seen = sandbox.xtask("bundle").expect(1);
    assert_eq!(
        seen.after(" -->").replace('\\', "/"),
        "crates/util/src/parse.rs:4:5"
    );
}

#[test]
fn binaries_and_examples_of_a_package_without_metadata() {
    let sandbox = Sandbox::new();
    sandbox
        .package("round", 2021, "")
        .write(
            "crates/round/src/bin/a.rs",
            "fn main() { println!(\"a\"); }",
        )
        .write(
            "crates/round/src/bin/b.rs",
            "fn main() { println!(\"b\"); }",
        )
        .write(
            "crates/round/examples/demo.rs",
            "fn main() { println!(\"demo\"); }",
        )
        .case("round/b/only", "", "b\n");
    let commands = [
        "bundle",
        "bundle round --bin b --out-dir out",
        "bundle --example demo",
        "bundle --bin c",
    ];
    snapshot("targets", commands.map(|command| sandbox.xtask(command)));
    assert!(sandbox.read("out/round-b.rs").contains("println!(\"b\")"));
    assert!(
        sandbox
            .read("target/bundle/round-demo.rs")
            .contains("println!(\"demo\")")
    );
}

#[test]
fn another_workspace_with_the_same_names_can_share_the_target_folder() {
    let [first, second] = ["first", "second"].map(|word| {
        let main = "fn main() { println!(\"{}\", util::WORD); }";
        Sandbox::app_and_util(
            (2021, main),
            (2021, &format!("pub const WORD: &str = \"{word}\";")),
        )
    });
    first.xtask("bundle app --no-check").expect(0);
    let mut command = first.xtask_command();
    command.args(["bundle", "app", "--no-check", "--stdout", "--manifest-path"]);
    let seen = first.see(command.arg(second.path("Cargo.toml"))).expect(0);
    assert!(seen.text.contains("\"second\""), "{}", seen.text);
}

#[test]
fn misuse_and_help() {
    let sandbox = doubler();
    sandbox.problem("other", "", "fn main() {}");
    let commands = [
        "bundle ap",
        "bundle --judge codeforce",
        "bundle --stdout",
        "bundle util",
        "bundle --rustc no-such-rustc",
        "judges",
        "bundle --help",
    ];
    snapshot(
        "bundle-misuse",
        commands.map(|command| sandbox.xtask(command)),
    );
}

#[test]
#[cfg(unix)]
fn copy_uses_the_first_clipboard_tool_that_works() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = doubler();
    let install = |tool: &str, script: &str| {
        let path = format!("tools/{tool}");
        sandbox.write(&path, &format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(sandbox.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    };
    let copy = || {
        let path = format!(
            "{}:{}",
            sandbox.path("tools").display(),
            std::env::var("PATH").unwrap()
        );
        sandbox.see(
            sandbox
                .xtask_command()
                .args(["bundle", "--copy", "--no-check"])
                .env("PATH", path),
        )
    };
    for tool in ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"] {
        install(tool, "exit 1");
    }
    let without = copy();
    install("xclip", "cat > clipboard");
    snapshot("clipboard", [without, copy()]);
    assert_eq!(
        sandbox.read("clipboard"),
        sandbox.read("target/bundle/app.rs")
    );

    install("xclip", "exit 1");
    install("clip.exe", "cat > clipboard");
    sandbox.write("crates/app/src/main.rs", "fn main() { print!(\"길\") }");
    copy().expect(0);
    let bundle = sandbox.read("target/bundle/app.rs");
    let without_mark = Vec::from_iter(bundle.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(
        std::fs::read(sandbox.path("clipboard")).unwrap(),
        without_mark
    );
}

#[test]
fn verbose_tells_each_try_and_a_released_header_is_still_read() {
    let app = "fn main() {\n    if let Some(n) = Some(1) && n > 0 {}\n}\n";
    let sandbox = Sandbox::app_and_util((2024, app), (2024, ""));
    sandbox.write(
        "saved.rs",
        "// app\n// Made by `cargo xtask bundle app --judge cses` for edition 2021.\n\
         fn main() { match Some(1) { Some(n) => { if n > 0 {} }, _ => {} } }\n",
    );
    let commands = [
        "bundle app --edition 2021 --no-check --verbose",
        "bundle app --verify saved.rs",
    ];
    snapshot("verbose", commands.map(|command| sandbox.xtask(command)));
}
