//! What `benches/PROGRAM.toml` says: a program's workloads, their targets and its baseline.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::resolve::Subject;
use crate::resolve::metadata::Compare;
use crate::show;

/// The benchmark of one binary or example.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    /// The source of a solution to compare with.
    pub baseline: Option<PathBuf>,
    /// Overrides the package's way of checking an output.
    pub compare: Option<Compare>,
    #[serde(rename = "workload")]
    pub workloads: Vec<Workload>,
}

/// One input, and the targets for it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Workload {
    pub name: String,
    pub about: Option<String>,
    /// The workload of which this is a larger version.
    pub grown_from: Option<String>,
    /// The baseline's time over the solution's.
    pub min_speedup: Option<f64>,
    /// Beyond an empty program's.
    pub max_instructions: Option<u64>,
    /// Beyond an empty program's.
    pub max_memory_mib: Option<f64>,
    pub within_judge_limits: bool,
}

impl Suite {
    /// Where the subject's suite is, if it has one.
    pub fn file(subject: Subject) -> PathBuf {
        let folder = subject.package.manifest_path.with_file_name("benches");
        folder.join(format!("{}.toml", subject.target.name)).into()
    }

    pub fn read(file: &Path) -> Result<Self> {
        let read = || Self::parse(&fs::read_to_string(file)?);
        let mut suite = read().with_context(|| show::path(file))?;
        suite.baseline = suite.baseline.map(|path| file.with_file_name(path));
        Ok(suite)
    }

    /// Counting is slow, so it is done only where a target asks for it.
    pub fn counts_instructions(&self) -> bool {
        let mut workloads = self.workloads.iter();
        workloads.any(|workload| workload.max_instructions.is_some())
    }

    fn parse(text: &str) -> Result<Self> {
        let suite: Self = toml_edit::de::from_str(text)?;
        let names = suite.workloads.iter().map(|it| &it.name).collect_vec();
        for (number, workload) in (1..).zip(&suite.workloads) {
            let name = &workload.name;
            // It becomes the name of a file.
            let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
            ensure!(
                !name.is_empty() && name.chars().all(is_plain),
                "workload {number} needs a `name` of letters, digits, `-` and `_`"
            );
            ensure!(
                !names[..number - 1].contains(&name),
                "two workloads are called `{name}`"
            );
            ensure!(
                workload.grown_from.iter().all(|it| names.contains(&it)),
                "`grown-from` of `{name}` names no workload of this file"
            );
            ensure!(
                workload.min_speedup.is_none() || suite.baseline.is_some(),
                "`min-speedup` of `{name}` needs a `baseline` at the top of the file"
            );
        }
        Ok(suite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_named() {
        let table = [
            ("", "workload 1 needs a `name`"),
            ("name = '../a'", "workload 1 needs a `name`"),
            ("name = 'a'\n[[workload]]\nname = 'a'", "two workloads"),
            ("name = 'a'\ngrown-from = 'b'", "`grown-from` of `a`"),
            ("name = 'a'\nmin-speedup = 2", "needs a `baseline`"),
            ("name = 'a'\nspeedup = 2", "unknown field `speedup`"),
            ("name = 'a'\nmax-instructions = -1", "line 3, column 20"),
        ];
        for (keys, said) in table {
            let error = Suite::parse(&format!("[[workload]]\n{keys}")).err();
            let error = error.expect(keys).to_string();
            assert!(error.contains(said), "{error}");
        }
    }
}
