//! What a manifest says under `[package.metadata.judge]`.

mod values;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use anstream::eprintln;
use anyhow::{Result, anyhow, bail};
use cargo_metadata::Package;
use serde::Deserialize;
use serde_json::Value;

pub use self::values::{CommandLine, Compare, Convention, FileName, NamedFiles, Tolerance};
use crate::compete;
use crate::misuse::Misuse;
use crate::sites::{self, Site};

pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;

const COMMAND_LINE: &str = r#""PROGRAM" or ["PROGRAM", "ARGUMENT", …]"#;

const KEYS: [&str; 16] = [
    "id",
    "title",
    "url",
    "site",
    "judge-crates",
    "time-limit-ms",
    "memory-limit-mb",
    "stack-mb",
    "compare",
    "ignore-case",
    "interactor",
    "convention",
    "input-file",
    "output-file",
    "generator",
    "reference",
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
    ignore_case: Option<Entry<bool>>,
    interactor: Option<Entry<CommandLine>>,
    convention: Option<Entry<Convention>>,
    input_file: Option<Entry<FileName>>,
    output_file: Option<Entry<FileName>>,
    generator: Option<Entry<CommandLine>>,
    reference: Option<Entry<CommandLine>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
    #[serde(skip)]
    place: String,
    /// The judge that cargo-compete's addresses lead to.
    #[serde(skip)]
    implied_site: Option<&'static Site>,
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

    /// Whether the package's table has `key`, so that no default applies.
    pub fn states(package: &Package, key: &str) -> bool {
        package.metadata["judge"].get(key).is_some()
    }

    /// The package's metadata, which it need not have.
    pub fn of(package: &Package) -> Result<Self> {
        let place = format!("[package.metadata.judge] of {}", package.name);
        let metadata = match package.metadata.get("judge") {
            None => Self::default(),
            Some(table @ Value::Object(_)) => Self::deserialize(table)?,
            Some(other) => bail!("{place} must be a table, not {other}"),
        };
        Ok(Self {
            place,
            implied_site: compete::site(package),
            ..metadata
        })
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
        let site = site.map_err(|unknown| anyhow!("{}: `site`: {unknown}", self.place))?;
        Ok(site.or(self.implied_site))
    }

    /// The same metadata, for a solution that goes to `site` instead.
    pub fn for_site(self, site: &Site) -> Self {
        let site = Some(Entry::Good(site.name.into()));
        Self { site, ..self }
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
        let usual = self.implied_site.and_then(compete::usual_memory_limit_mb);
        Ok(limit.or(usual).unwrap_or(DEFAULT_MEMORY_LIMIT_MB))
    }

    /// Unless it is stated: the memory limit, or the site's stack if that is less.
    pub fn stack_mb(&self) -> Result<u32> {
        if let Some(stated) = self.limit("stack-mb", &self.stack_mb)? {
            return Ok(stated);
        }
        let on_site = self.site().ok().flatten().and_then(Site::stack_mb);
        Ok(self.memory_limit_mb()?.min(on_site.unwrap_or(u32::MAX)))
    }

    /// Whether built-in comparisons take `Yes` for `YES`.
    pub fn ignore_case(&self) -> Result<bool> {
        let wanted = self.get("ignore-case", &self.ignore_case, "true or false")?;
        Ok(wanted.unwrap_or(false))
    }

    pub fn compare(&self) -> Result<Compare> {
        let wanted =
            r#""lines", "exact", "tokens", { tolerance = 1e-6 } or { checker = "PROGRAM" }"#;
        let compare = self.get("compare", &self.compare, wanted)?;
        Ok(compare.unwrap_or_default())
    }

    pub fn interactor(&self) -> Result<Option<CommandLine>> {
        self.get("interactor", &self.interactor, COMMAND_LINE)
    }

    pub fn generator(&self) -> Result<Option<CommandLine>> {
        self.get("generator", &self.generator, COMMAND_LINE)
    }

    pub fn reference(&self) -> Result<Option<CommandLine>> {
        self.get("reference", &self.reference, COMMAND_LINE)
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

    /// The command lines of all the programs that it names, as far as they can be read.
    pub fn helpers(package: &Package) -> Vec<CommandLine> {
        let metadata = Self::of(package).unwrap_or_default();
        let checker = match metadata.compare() {
            Ok(Compare::Checker(checker)) => Some(checker),
            _ => None,
        };
        let others = [
            metadata.interactor(),
            metadata.generator(),
            metadata.reference(),
        ];
        let others = others.into_iter().flatten().flatten();
        checker.into_iter().chain(others).collect()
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
        if let Err(unknown) = self.site() {
            eprintln!("warning: {unknown}");
        }
        if let (Ok(true), Ok(Compare::Checker(_))) = (self.ignore_case(), self.compare()) {
            eprintln!(
                "warning: {}: `ignore-case` does not bind a checker",
                self.place
            );
        }
        if let Ok(Compare::Tolerance(Tolerance {
            absolute: tolerance @ 1.0..,
            ..
        })) = self.compare()
        {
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
