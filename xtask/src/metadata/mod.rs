//! What a manifest says under `[package.metadata.judge]`.

mod values;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use anstream::eprintln;
use anyhow::{Result, bail};
use cargo_metadata::Package;
use serde::Deserialize;
use serde_json::Value;

pub use self::values::{CommandLine, Compare, Convention, FileName, NamedFiles, Tolerance};
use crate::misuse::Misuse;
use crate::sites::{self, Site};

pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;

const KEYS: [&str; 13] = [
    "id",
    "title",
    "url",
    "site",
    "judge-crates",
    "time-limit-ms",
    "memory-limit-mb",
    "stack-mb",
    "compare",
    "interactor",
    "convention",
    "input-file",
    "output-file",
];

/// A package's judge metadata. A bad value fails only the commands that need it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Metadata {
    id: Option<Entry<String>>,
    title: Option<Entry<String>>,
    url: Option<Entry<String>>,
    site: Option<Entry<String>>,
    judge_crates: Option<Entry<bool>>,
    time_limit_ms: Option<Entry<NonZeroU32>>,
    memory_limit_mb: Option<Entry<NonZeroU32>>,
    stack_mb: Option<Entry<NonZeroU32>>,
    compare: Option<Entry<Compare>>,
    interactor: Option<Entry<CommandLine>>,
    convention: Option<Entry<Convention>>,
    input_file: Option<Entry<FileName>>,
    output_file: Option<Entry<FileName>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
    #[serde(skip)]
    place: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry<T> {
    Good(T),
    Bad(Value),
}

impl Metadata {
    /// Whether the package has the table, which marks it as a problem.
    pub fn is_in(package: &Package) -> bool {
        package.metadata.get("judge").is_some()
    }

    /// The package's metadata, which it need not have.
    pub fn of(package: &Package) -> Result<Self> {
        let place = format!("[package.metadata.judge] of {}", package.name);
        let metadata = match package.metadata.get("judge") {
            None => Self::default(),
            Some(table @ Value::Object(_)) => Self::deserialize(table)?,
            Some(other) => bail!("{place} must be a table, not {other}"),
        };
        Ok(Self { place, ..metadata })
    }

    /// The problem's id on its judge, written as text or as a number.
    pub fn id(package: &Package) -> Option<String> {
        Some(match Self::of(package).ok()?.id? {
            Entry::Good(id) => id,
            Entry::Bad(number) => number.to_string(),
        })
    }

    pub fn title(package: &Package) -> Option<String> {
        match Self::of(package).ok()?.title? {
            Entry::Good(title) if !title.is_empty() => Some(title),
            _ => None,
        }
    }

    pub fn url(package: &Package) -> Option<String> {
        match Self::of(package).ok()?.url? {
            Entry::Good(url) => Some(url),
            Entry::Bad(_) => None,
        }
    }

    pub fn site(&self) -> Result<Option<&'static Site>> {
        let name = self.get("site", &self.site, "a name from `cargo xtask judges`")?;
        let site = name.map(|name| sites::find(&name)).transpose();
        // The fault is in the manifest, so it is no misuse of the command.
        site.or_else(|unknown| bail!("{}: `site`: {unknown}", self.place))
    }

    /// Whether a bundle leaves out the crates that the judge supplies.
    pub fn judge_crates(&self) -> Result<bool> {
        let wanted = self.get("judge-crates", &self.judge_crates, "true or false")?;
        Ok(wanted.unwrap_or(false))
    }

    pub fn time_limit_ms(&self) -> Result<u32> {
        let limit = self.limit("time-limit-ms", &self.time_limit_ms)?;
        Ok(limit.unwrap_or(DEFAULT_TIME_LIMIT_MS))
    }

    pub fn memory_limit_mb(&self) -> Result<u32> {
        let limit = self.limit("memory-limit-mb", &self.memory_limit_mb)?;
        Ok(limit.unwrap_or(DEFAULT_MEMORY_LIMIT_MB))
    }

    pub fn stack_mb(&self) -> Result<u32> {
        let limit = self.limit("stack-mb", &self.stack_mb)?;
        limit.map_or_else(|| self.memory_limit_mb(), Ok)
    }

    pub fn compare(&self) -> Result<Compare> {
        let wanted =
            r#""lines", "exact", "tokens", { tolerance = 1e-6 } or { checker = "PROGRAM" }"#;
        let compare = self.get("compare", &self.compare, wanted)?;
        Ok(compare.unwrap_or_default())
    }

    pub fn interactor(&self) -> Result<Option<CommandLine>> {
        let wanted = r#""PROGRAM" or ["PROGRAM", "ARGUMENT", …]"#;
        self.get("interactor", &self.interactor, wanted)
    }

    pub fn convention(&self) -> Result<Convention> {
        let convention = self.get("convention", &self.convention, r#""testlib" or "kattis""#)?;
        Ok(convention.unwrap_or_default())
    }

    pub fn files(&self) -> Result<NamedFiles> {
        let wanted = "a file's name, without a folder";
        Ok(NamedFiles {
            input: self.get("input-file", &self.input_file, wanted)?,
            output: self.get("output-file", &self.output_file, wanted)?,
        })
    }

    /// The checker's and the interactor's command lines, as far as they can be read.
    pub fn jury(package: &Package) -> Vec<CommandLine> {
        let metadata = Self::of(package).unwrap_or_default();
        let checker = match metadata.compare() {
            Ok(Compare::Checker(checker)) => Some(checker),
            _ => None,
        };
        checker
            .into_iter()
            .chain(metadata.interactor().ok().flatten())
            .collect()
    }

    /// The table and its package, for messages.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Points out what is probably a slip.
    pub fn warn(&self) {
        for key in self.others.keys() {
            let unknown = Misuse::unknown("key", key, KEYS.map(String::from));
            eprintln!("warning: {}: {unknown}", self.place);
        }
        if let Ok(Compare::Tolerance(Tolerance(tolerance @ 1.0..))) = self.compare() {
            let hint = match tolerance > 1.0 {
                true => format!("; did you mean {:e}?", tolerance.recip()),
                false => String::new(),
            };
            eprintln!(
                "warning: {}: a tolerance of {tolerance:e} accepts almost any number{hint}",
                self.place
            );
        }
    }

    fn limit(&self, key: &str, entry: &Option<Entry<NonZeroU32>>) -> Result<Option<u32>> {
        let wanted = format!("a whole number from 1 to {}", u32::MAX);
        Ok(self.get(key, entry, &wanted)?.map(NonZeroU32::get))
    }

    fn get<T: Clone>(
        &self,
        key: &str,
        entry: &Option<Entry<T>>,
        wanted: &str,
    ) -> Result<Option<T>> {
        match entry {
            None => Ok(None),
            Some(Entry::Good(value)) => Ok(Some(value.clone())),
            Some(Entry::Bad(value)) => {
                bail!("{}: `{key}` must be {wanted}, not {value}", self.place)
            }
        }
    }
}
