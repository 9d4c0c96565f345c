//! A problem's files in `testdata/`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::Problem;

/// An input and its answer.
pub(crate) struct Case {
    pub path: String,
    pub input: String,
    pub answer: String,
}

impl Case {
    fn read(path: PathBuf) -> Self {
        let answer = ["out", "ans"]
            .iter()
            .find_map(|extension| fs::read_to_string(path.with_extension(extension)).ok())
            .expect("each input has an answer");
        Self {
            input: fs::read_to_string(&path).unwrap(),
            answer: answer.replace("\r\n", "\n"),
            path: path.display().to_string(),
        }
    }
}

impl Problem {
    /// The text of the input `name.in`.
    pub fn input(&self, name: &str) -> String {
        fs::read_to_string(self.testdata().join(format!("{name}.in"))).unwrap()
    }

    /// The cases whose input is shorter than `bytes`. There must be one.
    pub(crate) fn cases_below(&self, bytes: usize) -> Vec<Case> {
        let cases = fs::read_dir(self.testdata())
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension() == Some("in".as_ref()))
            .sorted()
            .map(Case::read)
            .filter(|case| case.input.len() < bytes)
            .collect_vec();
        assert!(!cases.is_empty());
        cases
    }

    pub(crate) fn cases(&self) -> Vec<Case> {
        self.cases_below(usize::MAX)
    }

    fn testdata(&self) -> PathBuf {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        root.join("testdata").join(self.name)
    }
}
