//! `test` on 1,000 trivial cases, beside a shell loop that starts the same programs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const CASES: usize = 1000;
const TURNS: usize = 5;
const TARGET: f64 = 1.5;

const MANIFEST: &str = "[package]\nname = 'p'\nedition = '2021'\n[package.metadata.judge]\n";
const SOLUTION: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

/// `$1` jobs share the cases, and each runs `CHECK` in a folder of its own.
const LOOP: &str = r#"for job in $(seq "$1"); do (
    mkdir -p "job$job" && cd "job$job"
    for case in $(seq "$job" "$1" "$2"); do
        input=../tools/in/$case.txt
        ../target/release/p <"$input" >"$case.out" && CHECK
    done >results
) & done; wait"#;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    };
    write("src/main.rs", SOLUTION);
    write(
        "tools/Cargo.toml",
        "[package]\nname = 'tools'\nedition = '2021'",
    );
    write(
        "tools/src/bin/vis.rs",
        include_str!("../tests/commands/fixtures/vis.rs"),
    );
    for case in 1..=CASES {
        for file in ["tools/in/N.txt", "testdata/p/N.in", "testdata/p/N.out"] {
            write(&file.replace('N', &case.to_string()), &format!("{case}\n"));
        }
    }

    println!("cases     jobs  xtask ms  shell ms  ratio");
    for (kind, metadata, check) in [
        (
            "scored",
            "score = 'max'",
            r#"../target/release/vis "$input" "$case.out""#,
        ),
        (
            "compared",
            "",
            r#"cmp "$case.out" "../testdata/p/$case.out""#,
        ),
    ] {
        write("Cargo.toml", &format!("{MANIFEST}{metadata}"));
        let script = LOOP.replace("CHECK", check);
        for jobs in ["1", "2"] {
            let xtask = || time(root, env!("CARGO_BIN_EXE_xtask"), &["test", "--jobs", jobs]);
            let shell = || time(root, "sh", &["-c", &script, "sh", jobs, &CASES.to_string()]);
            // In turn, so that a change in the machine's pace touches both. The first one builds.
            let (xtask, shell): (Vec<_>, Vec<_>) = (0..TURNS).map(|_| (xtask(), shell())).unzip();
            let [xtask, shell] = [xtask, shell].map(|it| it.iter().min().unwrap().as_millis());
            let ratio = xtask as f64 / shell as f64;
            let verdict = if ratio <= TARGET { "met" } else { "MISSED" };
            println!("{kind:9} {jobs:>4} {xtask:9} {shell:9} {ratio:6.2}  ≤ {TARGET} {verdict}");
        }
    }
}

/// The time on the clock of a command, which has to succeed without a word on standard error.
fn time(folder: &Path, program: &str, args: &[&str]) -> Duration {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder);
    let started = Instant::now();
    let output = command
        .env("CARGO_TARGET_DIR", folder.join("target"))
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    started.elapsed()
}
