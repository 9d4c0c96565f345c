//! The cases of a cargo-compete test suite.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glob::Pattern;
use itertools::{Itertools, chain};

use super::suite::{Extension, Kind, Written};
use super::{SuiteFile, place};
use crate::cases::{Found, files_in};
use crate::problem::Case;
use crate::show;
use crate::workspace::layout;

impl SuiteFile {
    /// The folders that its `extend` takes cases from.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let extensions = self.suite.iter().flat_map(|it| &it.extend);
        extensions.filter_map(|it| self.folder_of(it))
    }

    pub fn cases(&self) -> Result<Found> {
        let mut found = Found::default();
        found.remarks.extend(self.remark.clone());
        let Some(suite) = &self.suite else {
            return Ok(found);
        };
        let file = show::path(&self.path);
        let mut say = |what: &str| found.remarks.push(format!("{file}: {what}"));
        match suite.r#type {
            Kind::Batch => {}
            Kind::Interactive => say(
                "an interactive problem has no cases there; it needs an `interactor` and cases of your own",
            ),
            Kind::Unsubmittable => say("an unsubmittable problem has no cases"),
        }
        let in_cases = suite.cases.iter().map(|it| &it.unknown);
        let in_extensions = suite.extend.iter().map(|it| &it.unknown);
        let unknown = chain!([&suite.unknown], in_cases, in_extensions);
        for key in unknown.flat_map(|it| it.keys()).unique() {
            say(&format!("the key `{key}` is unknown, and ignored"));
        }
        for (case, number) in suite.cases.iter().zip(1..) {
            found.cases.push(self.copy_out(case, number)?);
        }
        for extension in &suite.extend {
            let more = self.extend(extension);
            let more = more.with_context(|| format!("cannot follow `extend` in {file}"))?;
            if more.is_empty() && extension.r#type != "Text" {
                say(&format!(
                    "`{}` are left out, as cargo-compete has downloaded none",
                    extension.r#type
                ));
            }
            found.cases.extend(more);
        }

        let used = found
            .cases
            .iter()
            .flat_map(|it| chain!([&it.input], &it.expected));
        let used: HashSet<_> = used.collect();
        let beside = Some(self.path.with_extension("")).filter(|it| it.is_dir());
        let beside = beside.map_or(Ok(Vec::new()), |it| files_in(&it))?;
        let unused = beside.iter().filter(|it| !used.contains(it));
        let why = |it: &PathBuf| format!("{} is ignored: no case of {file} has it", show::path(it));
        found.remarks.extend(unused.map(why));
        Ok(found)
    }

    /// Programs and checkers take their input from files.
    fn copy_out(&self, case: &Written, number: usize) -> Result<Case> {
        let write = |text: &str, extension| {
            let path = self.copies.join(format!("{number}.{extension}"));
            // Windows cannot replace a file that another run is reading.
            if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
                bundler::write_whole(&path, text)?;
            }
            anyhow::Ok(path)
        };
        // Outputs are kept in files that are called after their cases.
        let is_special = |it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it);
        let name = case.name.as_deref().unwrap_or_default().trim();
        Ok(Case {
            name: match name.replace(is_special, "_") {
                name if name.is_empty() => number.to_string(),
                name => name,
            },
            input: write(&case.r#in, "in")?,
            expected: case.out.as_deref().map(|it| write(it, "out")).transpose()?,
            time_limit: case.timelimit.map(|it| it.0),
            check: case.r#match.as_ref().map(|it| it.check(&self.package)),
        })
    }

    /// The inputs that `extension` matches, each with the answer that has the same stem.
    fn extend(&self, extension: &Extension) -> Result<Vec<Case>> {
        let globs = extension.r#in.as_deref().zip(extension.out.as_deref());
        let (folder, globs) = match (&*extension.r#type, self.folder_of(extension), globs) {
            ("Text", Some(folder), Some(globs)) => (folder, globs.into()),
            ("Text", ..) => bail!("`type: Text` needs `path`, `in` and `out`"),
            (_, Some(folder), ..) => (folder, ["/in/*", "/out/*"]),
            _ => return Ok(Vec::new()),
        };
        let files = files_in(&folder)?;
        let [inputs, answers] = globs.map(|glob| matching(glob, &folder, &files));
        let answers = answers?.into_iter().into_group_map_by(|it| it.file_stem());
        let case = |input: &PathBuf| {
            let name = input.file_stem();
            let expected = match answers.get(&name).map(Vec::as_slice) {
                Some([a, b, ..]) => {
                    bail!("{} and {} have the same name", show::path(a), show::path(b))
                }
                answers => answers.map(|it| it[0].clone()),
            };
            Ok(Case {
                name: name.unwrap_or_default().to_string_lossy().into(),
                input: input.clone(),
                expected,
                time_limit: extension.timelimit.map(|it| it.0),
                check: extension.r#match.as_ref().map(|it| it.check(&self.package)),
            })
        };
        inputs?.into_iter().map(case).collect()
    }

    fn folder_of(&self, extension: &Extension) -> Option<PathBuf> {
        if extension.r#type == "SystemTestCases" {
            return place::downloads(extension.problem.as_ref().or(self.url.as_ref())?);
        }
        let folder = self.path.with_file_name("").join(extension.path.as_ref()?);
        Some(folder.components().collect())
    }
}

/// As in `.gitignore`, a glob with a slash starts at `folder`, and one without fits at any depth.
fn matching<'f>(glob: &str, folder: &Path, files: &'f [PathBuf]) -> Result<Vec<&'f PathBuf>> {
    let depth = if glob.contains('/') { "" } else { "**/" };
    let pattern = Pattern::new(&format!("{depth}{}", glob.trim_start_matches('/')));
    let pattern = pattern.with_context(|| format!("{glob:?} is no glob"))?;
    let fits = |file: &&PathBuf| layout::fits(&pattern, file.strip_prefix(folder).unwrap_or(file));
    Ok(files.iter().filter(fits).collect())
}
