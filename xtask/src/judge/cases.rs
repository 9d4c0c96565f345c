//! Finding the test cases in a folder.

use std::fs::{self, DirEntry};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

/// The extensions of an expected answer, the preferred one first.
const ANSWERS: [&str; 2] = ["out", "ans"];

/// `NAME.in`, with the `NAME.out` or `NAME.ans` beside it.
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// The cases in `folder`, with `2` before `10`. A folder that is not there has none.
pub fn cases(folder: &Path) -> Result<Vec<Case>> {
    let cases = files(folder)?.into_iter().filter_map(case_at);
    Ok(cases
        .sorted_by_cached_key(|case| (numbers_padded(&case.name), case.name.clone()))
        .collect())
}

/// The answer files in `folder` that no verdict will depend on, each with the reason.
pub fn ignored_answers(folder: &Path) -> Result<Vec<(PathBuf, &'static str)>> {
    let why = |path: &Path| {
        let extension = path
            .extension()
            .filter(|&it| ANSWERS.iter().any(|answer| it == *answer))?;
        if !path.with_extension("in").exists() {
            return Some("it has no .in beside it");
        }
        let is_outranked = extension == "ans"
            && fs::read(path.with_extension("out")).ok()? != fs::read(path).ok()?;
        is_outranked.then_some("it differs from the .out beside it, which is used")
    };
    let files = files(folder)?.into_iter().sorted();
    Ok(files
        .filter_map(|path| why(&path).map(|why| (path, why)))
        .collect())
}

/// Hidden files are left out, such as the `._NAME.in` that macOS adds to archives.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let paths = entries
        .iter()
        .filter(|entry| !is_hidden(entry))
        .map(DirEntry::path);
    Ok(paths.filter(|path| !path.is_dir()).collect())
}

fn case_at(input: PathBuf) -> Option<Case> {
    if input.extension()? != "in" {
        return None;
    }
    let answers = ANSWERS.map(|extension| input.with_extension(extension));
    Some(Case {
        name: input.file_stem()?.to_string_lossy().into_owned(),
        expected: answers.into_iter().find(|path| path.is_file()),
        input,
    })
}

fn numbers_padded(name: &str) -> String {
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    runs.into_iter()
        .map(|(is_number, run)| {
            let width = if is_number { 20 } else { 0 };
            format!("{:0>width$}", String::from_iter(run))
        })
        .collect()
}
