//! Getting a program's pictures, and checking what holds for all of them.

use std::fs;

use crate::{Problem, Run};

impl Problem {
    /// What the program prints with `option`, when it has nothing to complain of.
    pub fn drawn(&self, option: &str, input: &str) -> String {
        let run = self.run(&[option], input.as_bytes());
        assert_eq!((run.status, &*run.stderr), (Some(0), ""));
        assert!(!run.stdout.contains('\x1b'), "a pipe gets no colour");
        let is_tidy = |line: &str| line.len() <= 80 && !line.ends_with(' ');
        assert!(run.stdout.lines().all(is_tidy));
        run.stdout
    }

    /// Runs the program with `--svg`, and returns the picture too.
    pub fn run_with_svg(&self, input: &str) -> (Run, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.svg");
        let run = self.run(&["--svg", path.to_str().unwrap()], input.as_bytes());
        (run, fs::read_to_string(path).unwrap())
    }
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
