//! Packages made by cargo-compete, whose files are only ever read.

mod cases;
mod place;
mod suite;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use serde_json::Value;

use self::suite::{Kind, Suite};
use super::metadata::{COMPARE, Metadata, TIME_LIMIT_MS};
use crate::problem::Problem;
use crate::show;
use crate::workspace::{Workspace, folder_of};

const TABLE: &str = "cargo-compete";

pub fn is_in(package: &Package) -> bool {
    package.metadata.get(TABLE).is_some()
}

/// What `[package.metadata.cargo-compete]` says of one binary or example.
pub struct Entry<'p> {
    package: &'p Package,
    name: &'p str,
    pub alias: &'p str,
    pub url: Option<&'p str>,
}

impl<'p> Entry<'p> {
    pub fn of(package: &'p Package, target: &Target) -> Option<Self> {
        let kind = if target.is_bin() { "bin" } else { "example" };
        let mut entries = package.metadata[TABLE][kind].as_object()?.iter();
        entries.find_map(|(key, fields)| {
            // Older versions wrote the alias as the key, and the address in a table.
            let [name, alias] = ["name", "alias"].map(|it| fields[it].as_str().unwrap_or(key));
            let url = [&fields["problem"], &fields["problem"]["url"]];
            let url = url.into_iter().find_map(Value::as_str);
            (name == target.name).then_some(Self {
                package,
                name,
                alias,
                url,
            })
        })
    }
}

/// The YAML file of one problem.
pub struct SuiteFile {
    pub path: PathBuf,
    /// `None` if there is no such file.
    suite: Option<Suite>,
    url: Option<String>,
    /// The package's folder.
    package: PathBuf,
    /// A folder of ours, for the cases that are written inside the file.
    copies: PathBuf,
    /// Why `test-suite` in `compete.toml` was not followed.
    remark: Option<String>,
}

impl SuiteFile {
    pub fn read(workspace: &Workspace, entry: &Entry) -> Result<Self> {
        let package = folder_of(entry.package);
        let usual = package
            .join("testcases")
            .join(format!("{}.yml", entry.alias));
        let configured = place::configured(entry);
        let remark = configured
            .as_ref()
            .err()
            .map(|it| format!("{it:#}; trying {}", show::path(&usual)));
        let path = configured
            .ok()
            .flatten()
            .map_or(usual, |it| workspace.root.join(it));
        let path: PathBuf = path.components().collect();
        let suite = path
            .exists()
            .then(|| Suite::parse(&fs::read_to_string(&path)?));
        let copies = workspace.own_folder()?.join("cases");
        Ok(Self {
            suite: suite
                .transpose()
                .with_context(|| format!("cannot read {}", show::path(&path)))?,
            url: entry.url.map(Into::into),
            package: package.into(),
            copies: copies.join(entry.package.name.as_str()).join(entry.name),
            path,
            remark,
        })
    }

    /// Whether it shows that the problem is not interactive.
    pub fn has_samples(&self) -> bool {
        (self.suite.as_ref()).is_some_and(|it| it.r#type == Kind::Batch && !it.cases.is_empty())
    }

    /// Gives `problem` the time limit and the comparison that its `metadata` leaves open.
    pub fn complete(&self, problem: &mut Problem, metadata: &Metadata) {
        let Some(suite) = &self.suite else { return };
        let file = show::path(&self.path);
        let overridden =
            |place, ours, theirs| format!("{place}: `{ours}` overrides `{theirs}` in {file}");
        let remarks = &mut problem.remarks;
        match (suite.timelimit, metadata.place_of(TIME_LIMIT_MS)) {
            (Some(limit), None) => problem.limits.cpu = limit.0,
            (Some(_), Some(place)) => {
                remarks.push(overridden(place, TIME_LIMIT_MS.name, "timelimit"))
            }
            (None, None) => remarks.push(format!(
                "{file} has no time limit, so {} ms applies",
                problem.limits.cpu.as_millis()
            )),
            (None, Some(_)) => {}
        }
        match (&suite.r#match, metadata.place_of(COMPARE)) {
            (Some(matching), None) => problem.check = matching.check(&self.package),
            (Some(_), Some(place)) => remarks.push(overridden(place, COMPARE.name, "match")),
            (None, _) => {}
        }
    }
}
