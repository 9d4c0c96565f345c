//! The cases of a cargo-compete test suite.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glob::{MatchOptions, Pattern};
use itertools::{Itertools, chain};
use tempfile::NamedTempFile;

use super::SuiteFile;
use super::suite::{Extension, Kind, Written};
use crate::judge::{Case, CaseFolder, Found};
use crate::show;

impl SuiteFile {
    pub fn cases(&self) -> Result<Found> {
        let mut found = Found::default();
        found.remarks.extend(self.remark.clone());
        let Some(suite) = self.read()? else {
            return Ok(found);
        };
        for (case, number) in suite.cases.iter().zip(1..) {
            found.cases.push(self.copy_out(case, number)?);
        }
        let file = show::path(&self.path);
        let mut say = |what: &str| found.remarks.push(format!("{file}: {what}"));
        match suite.kind {
            Kind::Batch => {}
            Kind::Interactive => say(
                "an interactive problem has no cases there; it needs an `interactor` and cases of your own",
            ),
            Kind::Unsubmittable => say("an unsubmittable problem has no cases"),
        }
        for key in suite.others.keys() {
            say(&format!("the key `{key}` is unknown, and ignored"));
        }
        let (texts, others): (Vec<_>, Vec<_>) =
            suite.extend.iter().partition(|it| it.kind == "Text");
        for Extension { kind, .. } in others {
            say(&format!(
                "`{kind}` are left out, as nothing is downloaded; if you have them, pass their folder to --cases"
            ));
        }
        for extension in texts {
            let added = self.extend(extension, &mut found);
            added.with_context(|| format!("cannot follow `extend` in {file}"))?;
        }

        let used = found
            .cases
            .iter()
            .flat_map(|it| chain!([&it.input], &it.expected));
        let used: HashSet<_> = used.collect();
        let beside = files_in(&self.path.with_extension(""))?.into_iter();
        let unused = beside.filter(|it| !used.contains(it));
        let why = |it: PathBuf| format!("{} is ignored: no case of {file} has it", show::path(&it));
        found.remarks.extend(unused.map(why));
        Ok(found)
    }

    /// The file itself, and all that its `extend` may take.
    pub fn files(&self) -> Vec<PathBuf> {
        let extensions = self.read().into_iter().flatten().flat_map(|it| it.extend);
        let folders = extensions.filter_map(|it| Some(self.beside(&it.path?)));
        let files = folders.flat_map(|folder| files_in(&folder)).flatten();
        files.chain([self.path.clone()]).collect()
    }

    /// Programs and checkers take their input from files.
    fn copy_out(&self, case: &Written, number: usize) -> Result<Case> {
        let write = |text: &str, extension| {
            let path = self.copies.join(format!("{number}.{extension}"));
            let written = write_unless_same(&path, text);
            written.with_context(|| format!("cannot write {}", path.display()))?;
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
            rules: case.rules(),
        })
    }

    /// Adds the inputs that `extension` matches, each with the answer that has the same stem.
    fn extend(&self, extension: &Extension, found: &mut Found) -> Result<()> {
        let Extension {
            path: Some(path),
            r#in: Some(inputs),
            out: Some(answers),
            ..
        } = extension
        else {
            bail!("`type: Text` needs `path`, `in` and `out`");
        };
        let folder = self.beside(path);
        let files = files_in(&folder)?;
        let [inputs, answers] = [inputs, answers].map(|glob| matching(glob, &folder, &files));
        let answers = answers?.into_iter().into_group_map_by(|it| it.file_stem());
        for input in inputs? {
            let name = input.file_stem();
            let expected = match answers.get(&name).map(Vec::as_slice) {
                Some([one, other, ..]) => {
                    bail!(
                        "{} and {} have the same name",
                        show::path(one),
                        show::path(other)
                    )
                }
                answers => answers.map(|it| it[0].clone()),
            };
            found.cases.push(Case {
                name: name.unwrap_or_default().to_string_lossy().into(),
                input: input.clone(),
                expected,
                rules: extension.rules(),
            });
        }
        Ok(())
    }

    fn beside(&self, path: &Path) -> PathBuf {
        self.path
            .with_file_name("")
            .join(path)
            .components()
            .collect()
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    match folder.is_dir() {
        true => CaseFolder::at(folder.into()).files(),
        false => Ok(Vec::new()),
    }
}

/// As in `.gitignore`, a glob with a slash starts at `folder`, and one without fits at any depth.
fn matching<'f>(glob: &str, folder: &Path, files: &'f [PathBuf]) -> Result<Vec<&'f PathBuf>> {
    let depth = if glob.contains('/') { "" } else { "**/" };
    let pattern = Pattern::new(&format!("{depth}{}", glob.trim_start_matches('/')));
    let pattern = pattern.with_context(|| format!("{glob:?} is no glob"))?;
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let fits = |file: &&PathBuf| {
        let below = file.strip_prefix(folder).unwrap_or(file);
        pattern.matches_path_with(below, options)
    };
    Ok(files.iter().filter(fits).collect())
}

/// Replaces the file in one step, since another run may be reading it.
fn write_unless_same(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().expect("a file is in a folder");
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
