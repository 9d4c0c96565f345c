//! The hard cases in `tests/bundler-cases`: each bundle has to print what `cargo run` prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

const KIB: usize = 1024;

/// The most that a case may take minified, where that is not Codeforces' limit.
const SIZE_LIMITS: &[(&str, usize)] = &[
    ("contest-shape", 10 * KIB),
    ("itertools-adaptors", 26 * KIB),
    ("itertools-join", KIB),
];

/// The slowest cases, which come out minified in any case to fit the default limit.
const ALWAYS_MINIFIED: &[&str] = &["reg-num", "reg-num-bigint", "reg-rand-std"];

#[test]
fn readable_bundles_behave_like_cargo_run() {
    check_all(|case| (!ALWAYS_MINIFIED.contains(&case)).then(Vec::new));
}

#[test]
fn minified_bundles_behave_like_cargo_run_and_are_small() {
    check_all(|case| {
        let limit = SIZE_LIMITS.iter().find(|(name, _)| *name == case);
        let limit = limit.map_or(64_000, |(_, limit)| *limit);
        Some(vec![
            ("--minify", None),
            ("--max-size", Some(limit.to_string())),
        ])
    });
}

#[test]
fn a_bundle_is_the_same_every_time_and_credits_its_crates() {
    let text = bundle("itertools-join", &[]).unwrap();
    assert_eq!(text, bundle("itertools-join", &[]).unwrap());
    let credits = text
        .lines()
        .filter(|line| line.contains("(Apache-2.0), altered."));
    let credited = credits.filter_map(|line| line.split(' ').nth(1));
    assert_eq!(credited.collect_vec(), ["itertools"]);
    assert_eq!(text.matches("licenses/LICENSE-2.0").count(), 1);
}

type Flag = (&'static str, Option<String>);

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundler-cases")
}

/// Checks every case that has `flags`.
fn check_all(flags: impl Fn(&str) -> Option<Vec<Flag>>) {
    let entries = fs::read_dir(folder()).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir() && entry.file_name() != "target");
    let cases = folders
        .map(|entry| entry.file_name().into_string().unwrap())
        .sorted()
        .collect_vec();
    assert!(!cases.is_empty());
    let failure = |case: &String| Some(format!("{case}: {}", check(case, &flags(case)?).err()?));
    let failures = cases.iter().filter_map(failure).join("\n");
    assert!(failures.is_empty(), "{failures}");
}

fn check(case: &str, flags: &[Flag]) -> Result<(), String> {
    let expected = fs::read_to_string(folder().join(case).join("expected.txt"));
    let expected = expected.map_err(|error| format!("cannot read expected.txt: {error}"))?;
    let text = bundle(case, flags)?;
    if text.contains("UNUSED_MARKER") {
        return Err("dead code was kept".into());
    }
    let (_, edition) = text.split_once("for edition ").unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let (source, program) = (
        scratch.path().join("main.rs"),
        scratch.path().join("main.exe"),
    );
    fs::write(&source, &text).unwrap();
    // The cfgs of `-O` without its cost.
    let mut rustc = Command::new("rustc");
    rustc.args(["-Cdebug-assertions=off", "--edition", &edition[..4], "-o"]);
    output(rustc.args([&program, &source]))?;

    match output(&mut Command::new(program))? {
        (printed, _) if printed == expected => Ok(()),
        (printed, _) => Err(format!("printed\n{printed}instead of\n{expected}")),
    }
}

/// The bundle of `case`, made with those of `flags` that its own `flags.txt` does not override.
fn bundle(case: &str, flags: &[Flag]) -> Result<String, String> {
    let own = fs::read_to_string(folder().join(case).join("flags.txt")).unwrap_or_default();
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["bundle", &format!("case-{case}"), "--stdout", "--no-check"]);
    xtask.args(own.split_whitespace());
    for (flag, value) in flags.iter().filter(|(flag, _)| !own.contains(flag)) {
        xtask.arg(flag).args(value);
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundler-cases");
    // A case may be a workspace of its own, with its own Cargo configuration.
    let (text, said) = output(
        xtask
            .current_dir(folder().join(case))
            .env("CARGO_TARGET_DIR", target),
    )?;
    match said.contains("same code as Cargo's build") {
        true => Ok(text),
        false => Err(said),
    }
}

/// The standard output and error of a command that succeeds, or else its standard error.
fn output(command: &mut Command) -> Result<(String, String), String> {
    let output = command.stdin(Stdio::null()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    match output.status.success() {
        true => Ok((String::from_utf8(output.stdout).unwrap(), said)),
        false => Err(said),
    }
}
