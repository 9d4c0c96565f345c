//! Each example must answer its test data, and print the naive answer to random inputs.

mod baekjoon;
mod other_judges;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use fastrand::Rng;
use itertools::Itertools;

use crate::naive::{around, distances, positions};

/// Builds the examples, unless `cargo test` just has, and gives their folder.
fn build_examples() -> PathBuf {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--quiet", "--workspace", "--examples"]);
    build.args((!cfg!(debug_assertions)).then_some("--release"));
    assert!(build.status().unwrap().success());
    let test = std::env::current_exe().unwrap();
    test.ancestors().nth(2).unwrap().join("examples")
}

/// What the program `example` prints for `input`. It runs as a process, because its `extern crate`
/// cannot stand in a module.
fn answer(example: &str, input: impl AsRef<[u8]>) -> String {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let mut program = Command::new(FOLDER.get_or_init(build_examples).join(example));
    let run = program.stdin(file).stderr(Stdio::inherit()).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{example} failed");
    String::from_utf8(run.stdout).unwrap()
}

type Rows = Vec<Vec<u8>>;

/// Random cells drawn from `alphabet`.
fn random_rows(rng: &mut Rng, [rows, columns]: [usize; 2], alphabet: &[u8]) -> Rows {
    let mut cell = |_| *rng.choice(alphabet).unwrap();
    (0..rows)
        .map(|_| (0..columns).map(&mut cell).collect())
        .collect()
}

fn text(rows: &Rows, separator: &str) -> String {
    let line = |row: &Vec<u8>| row.iter().map(|&cell| char::from(cell)).join(separator) + "\n";
    rows.iter().map(line).collect()
}

fn with_kind(map: &Rows, kind: u8) -> Vec<[usize; 2]> {
    let all = positions([map.len(), map[0].len()]).into_iter();
    all.filter(|&[row, column]| map[row][column] == kind)
        .collect()
}

/// The fewest moves to each cell, over those that are open.
fn moves_over(
    map: &Rows,
    starts: impl IntoIterator<Item = [usize; 2]>,
    is_open: fn(u8) -> bool,
) -> BTreeMap<[usize; 2], u64> {
    distances(starts, |&from| {
        let faces = around([map.len(), map[0].len()], from, 1).into_iter();
        let open = faces.filter(|&[row, column]| is_open(map[row][column]));
        open.map(|to| (to, 1)).collect()
    })
}

/// The least cost from corner to corner. `cost` prices entering a cell, or forbids it.
fn corner_to_corner(shape: [usize; 2], cost: impl Fn([usize; 2]) -> Option<u64>) -> Option<u64> {
    let moves = |&from: &[usize; 2]| {
        let faces = around(shape, from, 1).into_iter();
        faces.filter_map(|to| Some((to, cost(to)?))).collect()
    };
    distances([[0, 0]], moves).remove(&shape.map(|length| length - 1))
}

fn or_minus_one(answer: Option<impl Display>) -> String {
    answer.map_or("-1\n".into(), |answer| format!("{answer}\n"))
}

#[test]
fn every_example_answers_its_test_data() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder: PathBuf, extension: &str| {
        let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let found = paths.filter(|path| path.extension() == Some(extension.as_ref()));
        let found = found.collect_vec();
        assert!(!found.is_empty());
        found
    };
    for source in files(root.join("examples"), "rs") {
        let example = source.file_stem().unwrap().to_str().unwrap();
        for path in files(root.join("../../testdata/grid-core").join(example), "in") {
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            let input = fs::read(&path).unwrap();
            assert_eq!(answer(example, input), expected, "{path:?}");
        }
    }
}
