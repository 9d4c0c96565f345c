//! What the picture tests of every problem share. Each suite mounts this file as a module.

use std::fs;

use crate::solution::{run, Run};

const TESTDATA: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../testdata/",
    env!("CARGO_PKG_NAME")
);

/// The text of one of the problem's inputs.
pub fn case(name: &str) -> String {
    fs::read_to_string(format!("{TESTDATA}/{name}.in")).unwrap()
}

/// What the program prints with `option`, when it has nothing to complain of.
pub fn drawn(option: &str, input: &str) -> String {
    let Run {
        stdout,
        stderr,
        status,
    } = run(&[option], input.as_bytes());
    assert_eq!((status, &*stderr), (Some(0), ""));
    assert!(!stdout.contains('\x1b'), "a pipe gets no colour");
    assert!(stdout
        .lines()
        .all(|line| line.len() <= 80 && !line.ends_with(' ')));
    stdout
}

/// Runs the program with `--svg`, and returns the picture too.
pub fn run_with_svg(input: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    let run = run(&["--svg", path.to_str().unwrap()], input.as_bytes());
    (run, fs::read_to_string(path).unwrap())
}

/// All the text in an SVG, which must be well formed and refer to nothing outside itself.
pub fn words(svg: &str) -> Vec<String> {
    assert!(!["href", "NaN", "inf"].iter().any(|flaw| svg.contains(flaw)));
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().into()).collect()
}

#[test]
fn every_case_can_be_drawn_and_keeps_its_answer() {
    let paths = fs::read_dir(TESTDATA)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension() == Some("in".as_ref()));
    // A case added for its size need not be one that can be drawn.
    let small: Vec<_> = inputs
        .map(|path| fs::read_to_string(path).unwrap())
        .filter(|input| input.len() < 2000)
        .collect();
    assert!(!small.is_empty());
    for input in small {
        let plain = run(&[], input.as_bytes());
        let (with_svg, svg) = run_with_svg(&input);
        assert_eq!(with_svg, plain);
        assert!(!words(&svg).is_empty());
        for option in ["--show", "--steps"] {
            let text = drawn(option, &input);
            let mut lines = text.lines();
            assert!(
                plain
                    .stdout
                    .lines()
                    .all(|answer| lines.any(|line| line == answer)),
                "{text}"
            );
        }
    }
}
