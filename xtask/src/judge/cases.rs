//! Finding the test cases in a folder.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

/// `NAME.in`, with the `NAME.out` or `NAME.ans` beside it.
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// The cases in `folder`, with `2` before `10`. A folder that is not there has none.
pub fn cases(folder: &Path) -> Result<Vec<Case>> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let cases = entries.iter().filter_map(|entry| case_at(entry.path()));
    Ok(cases
        .sorted_by_cached_key(|case| (numbers_padded(&case.name), case.name.clone()))
        .collect())
}

fn case_at(input: PathBuf) -> Option<Case> {
    if input.extension()? != "in" || input.is_dir() {
        return None;
    }
    let answers = ["out", "ans"].map(|extension| input.with_extension(extension));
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
