//! Where cargo-compete keeps a problem's test suite.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::suite::Suite;
use super::{Entry, TABLE};
use crate::show;
use crate::subject::Subject;
use crate::workspace::{Workspace, folder_of};

/// The YAML file of one problem, which need not exist.
#[derive(Clone)]
pub struct SuiteFile {
    pub path: PathBuf,
    /// A folder of ours, for the cases that are written inside the file.
    pub(super) copies: PathBuf,
    /// Why `test-suite` in `compete.toml` was not followed.
    pub(super) remark: Option<String>,
}

impl SuiteFile {
    pub fn of(workspace: &Workspace, subject: Subject) -> Option<Self> {
        let entry = Entry::of(subject)?;
        let usual = folder_of(subject.package).join("testcases");
        let usual = usual.join(format!("{}.yml", entry.alias));
        let (path, remark) = match configured(subject, &entry) {
            Ok(path) => (path.map_or(usual, |it| workspace.root().join(it)), None),
            Err(error) => {
                let remark = format!("{error:#}; trying {}", show::path(&usual));
                (usual, Some(remark))
            }
        };
        let copies = workspace.own_folder().join("cases");
        Some(Self {
            path: path.components().collect(),
            copies: copies
                .join(subject.package.name.as_str())
                .join(&subject.target.name),
            remark,
        })
    }

    pub fn read(&self) -> Result<Option<Suite>> {
        let read = || Suite::parse(&fs::read_to_string(&self.path)?);
        let suite = self.path.exists().then(read).transpose();
        suite.with_context(|| format!("cannot read {}", show::path(&self.path)))
    }
}

/// What `test-suite` in the package's `compete.toml` comes to, if there is such a setting.
fn configured(subject: Subject, entry: &Entry) -> Result<Option<PathBuf>> {
    let folder = folder_of(subject.package);
    let named = subject.package.metadata[TABLE]["config"].as_str();
    let above = folder.ancestors().map(|it| it.join("compete.toml"));
    let mut files = named.map(|it| folder.join(it)).into_iter().chain(above);
    let Some(file) = files.find(|it| it.is_file()) else {
        return Ok(None);
    };
    let value = |variable: &str| match variable {
        "manifest_dir" => folder.to_str(),
        "contest" => entry.address.contest(),
        "bin_name" => Some(subject.target.name.as_str()),
        "bin_alias" | "problem" => Some(entry.alias),
        _ => None,
    };
    let follow = |file: &Path| {
        let config: DocumentMut = fs::read_to_string(file)?.parse()?;
        let template = config.get("test-suite").and_then(|it| it.as_str());
        let path = |text| filled(text, value).context("it has more than variables and `kebabcase`");
        template.map(path).transpose()
    };
    let path = follow(&file);
    path.with_context(|| format!("cannot follow `test-suite` in {}", show::path(&file)))
}

/// A Liquid template with its variables filled in, unless it has more than those.
fn filled<'v>(template: &str, value: impl Fn(&str) -> Option<&'v str>) -> Option<PathBuf> {
    let mut pieces = template.split("{{");
    let mut path = pieces.next()?.to_owned();
    for piece in pieces {
        let (expression, rest) = piece.split_once("}}")?;
        path += &match expression.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            [variable] => value(variable)?.into(),
            [variable, "kebabcase"] => value(variable)?.to_lowercase().replace(['_', ' '], "-"),
            _ => return None,
        };
        path += rest;
    }
    (!template.contains("{%")).then(|| path.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_variables_and_kebabcase_are_followed() {
        let table = [
            ("cases/{{ bin_alias }}.yml", Some("cases/Ex_1.yml")),
            ("{{bin_alias | kebabcase}}/t.yml", Some("ex-1/t.yml")),
            ("{{ bin_alias | upcase }}.yml", None),
            ("{{ unknown }}.yml", None),
            ("{% if contest %}a{% endif %}.yml", None),
        ];
        for (template, path) in table {
            let filled = super::filled(template, |it| (it == "bin_alias").then_some("Ex_1"));
            assert_eq!(filled, path.map(Into::into), "{template}");
        }
    }
}
