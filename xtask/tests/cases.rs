//! The hard cases in `tests/bundler-cases`: each bundle has to print what `cargo run` prints.
//!
//! ```sh
//! cargo test --workspace --test cases -- readable::max-own    # one case
//! cargo test --workspace --test cases -- --ignored            # the slow ones, and all minified
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use itertools::Itertools;
use libtest_mimic::{Arguments, Trial};

const KIB: usize = 1024;

/// The most that a case may take minified, where that is not Codeforces' limit.
const SIZE_LIMITS: &[(&str, usize)] = &[
    ("contest-shape", 10 * KIB),
    ("itertools-adaptors", 26 * KIB),
    ("itertools-join", KIB),
];

/// A case with this file, which says why, is left to `--ignored`.
const SLOW: &str = "slow.txt";

type Flag = (&'static str, Option<String>);

fn main() -> ExitCode {
    let mut trials = vec![Trial::test("same_every_time_and_credited", || {
        is_the_same_every_time_and_credits_its_crates();
        Ok(())
    })];
    for case in cases() {
        let is_slow = folder().join(&case).join(SLOW).exists();
        trials.push(trial("readable", &case, Vec::new()).with_ignored_flag(is_slow));
        trials.push(trial("minified", &case, minifying(&case)).with_ignored_flag(true));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(pass: &str, case: &str, flags: Vec<Flag>) -> Trial {
    let case = case.to_owned();
    Trial::test(format!("{pass}::{case}"), move || Ok(check(&case, &flags)?))
}

fn minifying(case: &str) -> Vec<Flag> {
    let limit = SIZE_LIMITS.iter().find(|(name, _)| *name == case);
    let limit = limit.map_or(64_000, |(_, limit)| *limit);
    vec![("--minify", None), ("--max-size", Some(limit.to_string()))]
}

fn is_the_same_every_time_and_credits_its_crates() {
    let text = bundle("itertools-join", &[]).unwrap();
    assert_eq!(text, bundle("itertools-join", &[]).unwrap());
    let credits = text
        .lines()
        .filter(|line| line.contains("(Apache-2.0), altered."));
    let credited = credits.filter_map(|line| line.split(' ').nth(1));
    assert_eq!(credited.collect_vec(), ["itertools"]);
    assert_eq!(text.matches("licenses/LICENSE-2.0").count(), 1);
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundler-cases")
}

fn cases() -> Vec<String> {
    let entries = fs::read_dir(folder()).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir() && entry.file_name() != "target");
    let names = folders.map(|entry| entry.file_name().into_string().unwrap());
    let names = names.sorted().collect_vec();
    assert!(!names.is_empty());
    names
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
