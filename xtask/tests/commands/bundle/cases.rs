//! The hard cases in `tests/bundler-cases`: each bundle has to print what `cargo run` prints.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

const KIB: usize = 1024;

/// The most that a case may take minified, where that is not 64 KiB.
const SIZE_LIMITS: &[(&str, usize)] = &[
    ("contest-shape", 20 * KIB),
    ("itertools-adaptors", 40 * KIB),
    ("itertools-join", 8 * KIB),
    ("reg-num-bigint", 104 * KIB),
];

#[test]
fn readable_bundles_behave_like_cargo_run() {
    check_all(|_| vec!["--max-size".into(), (1024 * KIB).to_string()]);
}

#[test]
fn minified_bundles_behave_like_cargo_run_and_are_small() {
    check_all(|case| {
        let limit = SIZE_LIMITS.iter().find(|(name, _)| *name == case);
        let limit = limit.map_or(64 * KIB, |(_, limit)| *limit);
        vec!["--minify".into(), "--max-size".into(), limit.to_string()]
    });
}

#[test]
fn a_bundle_is_the_same_every_time_and_credits_its_crates() {
    let text = bundle("contest-shape", &[]).unwrap();
    assert_eq!(text, bundle("contest-shape", &[]).unwrap());
    let credits = text
        .lines()
        .filter(|line| line.contains("(Apache-2.0), altered."));
    let credited = credits
        .filter_map(|line| line.split(' ').nth(1))
        .collect_vec();
    assert_eq!(credited, ["itertools", "thiserror"]);
    assert_eq!(text.matches("licenses/LICENSE-2.0").count(), 1);
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundler-cases")
}

fn check_all(options: impl Fn(&str) -> Vec<String>) {
    let entries = fs::read_dir(folder()).unwrap().map(Result::unwrap);
    let cases = entries.filter(|entry| entry.path().join("expected.txt").exists());
    let cases = cases
        .map(|entry| entry.file_name().into_string().unwrap())
        .sorted()
        .collect_vec();
    assert!(!cases.is_empty());
    let failure = |case: &String| Some(format!("{case}: {}", check(case, &options(case)).err()?));
    let failures = cases.iter().filter_map(failure).join("\n");
    assert!(failures.is_empty(), "{failures}");
}

fn check(case: &str, options: &[String]) -> Result<(), String> {
    let text = bundle(case, options)?;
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

    let printed = output(&mut Command::new(program))?;
    let expected = fs::read_to_string(folder().join(case).join("expected.txt")).unwrap();
    if printed == expected {
        Ok(())
    } else {
        Err(format!("printed\n{printed}instead of\n{expected}"))
    }
}

fn bundle(case: &str, options: &[String]) -> Result<String, String> {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask
        .args(["bundle", &format!("case-{case}"), "--stdout", "--no-check"])
        .args(options);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundler-cases");
    output(xtask.current_dir(folder()).env("CARGO_TARGET_DIR", target))
}

fn output(command: &mut Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().unwrap();
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}
