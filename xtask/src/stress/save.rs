//! Keeping a failing input as a test case.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::rig::Trial;
use crate::cases::{self, Found};
use crate::judge;
use crate::problem::{Case, Convention};

/// Writes the input and its answer into `folder` under an unused name, unless they are there or
/// among the `known` cases, and returns the input's path.
pub fn save(failure: &Trial, folder: &Path, known: &[Case]) -> Result<PathBuf> {
    let input = judge::read(&failure.input)?;
    let expected = failure.expected.as_deref().map(judge::read).transpose()?;
    let mut found = Found::default();
    found.add(folder, &cases::files_in(folder)?, Convention::Testlib);
    for case in known.iter().chain(&found.cases) {
        if fs::read(&case.input).is_ok_and(|saved| saved == input)
            && case.expected.as_ref().and_then(|path| fs::read(path).ok()) == expected
        {
            return Ok(case.input.clone());
        }
    }

    let is_unused = |path: &PathBuf| {
        let files = ["in", "out", "ans"].map(|extension| path.with_extension(extension));
        files.iter().all(|file| file.symlink_metadata().is_err())
    };
    let mut paths = (1..).map(|number| folder.join(format!("stress-{number:02}.in")));
    let path = paths.find(is_unused).expect("the numbers never run out");
    fs::create_dir_all(folder)?;
    if let Some(expected) = expected {
        fs::write(path.with_extension("out"), expected)?;
    }
    fs::write(&path, input)?;
    Ok(path)
}
