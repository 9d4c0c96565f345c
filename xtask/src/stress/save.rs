//! Keeping a failing input as a test case.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::rig::Trial;
use crate::judge::{self, CaseFolder};

/// Writes the input and its answer into `folder` under an unused name, unless they are there
/// already, and returns the input's path.
pub fn save(failure: &Trial, folder: &CaseFolder) -> Result<PathBuf> {
    let input = judge::read(&failure.input)?;
    let expected = failure.expected.as_deref().map(judge::read).transpose()?;
    for case in folder.cases()? {
        if fs::read(&case.input).is_ok_and(|saved| saved == input)
            && case.expected.and_then(|path| fs::read(path).ok()) == expected
        {
            return Ok(case.input);
        }
    }

    let is_unused = |path: &PathBuf| {
        let files = ["in", "out", "ans"].map(|extension| path.with_extension(extension));
        files.iter().all(|file| file.symlink_metadata().is_err())
    };
    let place = folder.place_for_new();
    let mut paths = (1..).map(|number| place.join(format!("stress-{number:02}.in")));
    let path = paths.find(is_unused).expect("the numbers never run out");
    fs::create_dir_all(&place)?;
    if let Some(expected) = expected {
        fs::write(path.with_extension("out"), expected)?;
    }
    fs::write(&path, input)?;
    Ok(path)
}
