//! What a manifest says under `[package.metadata.judge]`, and in the tables for single programs.

use std::marker::PhantomData;
use std::num::NonZeroU32;

use anyhow::{Result, anyhow, bail};
use cargo_metadata::Package;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::misuse::Misuse;
use crate::problem::{Comparison, Convention, FileName, Goal};

pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;

/// A key whose value is a `T`.
pub struct Key<T> {
    pub name: &'static str,
    /// That type in words.
    wanted: &'static str,
    value: PhantomData<T>,
}

macro_rules! keys {
    ($($key:ident: $type:ty = $name:literal, $wanted:expr;)*) => {
        $(pub const $key: Key<$type> = Key { name: $name, wanted: $wanted, value: PhantomData };)*
        const NAMES: &[&str] = &[$($name),*];
    };
}

const LIMIT: &str = "a whole number from 1 to 4294967295";
const PROGRAM: &str = r#""PROGRAM" or ["PROGRAM", "ARGUMENT", …]"#;
const FILE: &str = "a file's name, without a folder";

keys! {
    ID: String = "id", "text";
    TITLE: String = "title", "text";
    URL: String = "url", "text";
    CONTEST: String = "contest", "text";
    SITE: String = "site", "a judge's name";
    JUDGE_CRATES: bool = "judge-crates", "true or false";
    TIME_LIMIT_MS: NonZeroU32 = "time-limit-ms", LIMIT;
    MEMORY_LIMIT_MB: NonZeroU32 = "memory-limit-mb", LIMIT;
    STACK_MB: NonZeroU32 = "stack-mb", LIMIT;
    COMPARE: Compare = "compare", r#""lines", "exact", "tokens", { tolerance = 1e-6 } or { checker = "PROGRAM" }"#;
    IGNORE_CASE: bool = "ignore-case", "true or false";
    SCORE: Goal = "score", r#""max" or "min""#;
    INTERACTOR: Words = "interactor", PROGRAM;
    CONVENTION: Convention = "convention", r#""testlib" or "kattis""#;
    INPUT_FILE: FileName = "input-file", FILE;
    OUTPUT_FILE: FileName = "output-file", FILE;
    GENERATOR: Words = "generator", PROGRAM;
    REFERENCE: Words = "reference", PROGRAM;
}

/// The subtables that hold a table for each program.
const KINDS: [&str; 2] = ["bin", "example"];

#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Checker(Words),
    #[serde(untagged)]
    Same(Comparison),
}

/// A program and its first arguments, written as one name or as a list.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct Words {
    pub program: String,
    pub args: Vec<String>,
}

impl TryFrom<Value> for Words {
    type Error = anyhow::Error;

    fn try_from(value: Value) -> Result<Self> {
        let mut args = match value {
            Value::String(program) => vec![program],
            list => Vec::deserialize(list)?,
        };
        anyhow::ensure!(!args.is_empty(), "it names no program");
        let program = args.remove(0);
        Ok(Self { program, args })
    }
}

/// Tables of keys, each with its place for messages. The first that has a key counts.
#[derive(Clone, Default)]
pub struct Metadata<'p>(Vec<(String, &'p Value)>);

impl<'p> Metadata<'p> {
    /// The package's own table, which marks it as a problem.
    pub fn of(package: &'p Package) -> Self {
        let place = format!("[package.metadata.judge] of {}", package.name);
        Self(Vec::from_iter(
            package.metadata.get("judge").map(|it| (place, it)),
        ))
    }

    /// The table of the program that has this `kind` and one of these `names`.
    pub fn of_program(package: &'p Package, kind: &str, names: &[&str]) -> Self {
        let tables = names.iter().filter_map(|name| {
            let place = format!("[package.metadata.judge.{kind}.{name}] of {}", package.name);
            Some((place, package.metadata["judge"][kind].get(name)?))
        });
        Self(tables.collect())
    }

    /// These tables, and then those of `other`.
    pub fn or(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }

    pub fn exists(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key<T>) -> Result<Option<T>> {
        for (place, table) in &self.0 {
            let Value::Object(table) = table else {
                bail!("{place} must be a table, not {table}");
            };
            if let Some(value) = table.get(key.name) {
                let Key { name, wanted, .. } = key;
                let fault = |_| anyhow!("{place}: `{name}` must be {wanted}, not {value}");
                return T::deserialize(value).map(Some).map_err(fault);
            }
        }
        Ok(None)
    }

    /// A name for the problem, which may be written as a number, and is never an error.
    pub fn text(&self, key: Key<String>) -> Option<String> {
        match self.0.iter().find_map(|(_, table)| table.get(key.name))? {
            Value::String(text) => Some(text.clone()).filter(|it| !it.is_empty()),
            other => other.is_number().then(|| other.to_string()),
        }
    }

    /// Where `key` is set, for messages.
    pub fn place_of<T>(&self, key: Key<T>) -> Option<&str> {
        let mut tables = self.0.iter();
        Some(&tables.find(|(_, table)| table.get(key.name).is_some())?.0)
    }

    /// The programs that it names as helpers, as far as they can be read.
    pub fn helpers(&self) -> impl Iterator<Item = String> + use<> {
        let checker = match self.get(COMPARE) {
            Ok(Some(Compare::Checker(checker))) => Some(checker),
            _ => None,
        };
        let others = [INTERACTOR, GENERATOR, REFERENCE].map(|key| self.get(key).ok().flatten());
        let programs = others.into_iter().flatten().chain(checker);
        programs.map(|it| it.program)
    }

    /// A remark on each key that nothing reads. `programs` gives the names of those of one kind.
    pub fn unknown_keys(&self, programs: impl Fn(&str) -> Vec<String>) -> Vec<String> {
        let mut remarks = Vec::new();
        for (place, table) in &self.0 {
            let mut check = |kind: &str, table: &Value, known: Vec<String>| {
                let keys = table.as_object().into_iter().flat_map(|it| it.keys());
                let unknown = keys.filter(|it| !known.contains(it));
                let unknown = unknown.map(|it| Misuse::unknown(kind, it, known.clone()));
                remarks.extend(unknown.map(|it| format!("{place}: {it}")));
            };
            let keys = NAMES.iter().chain(&KINDS).map(|&it| it.into());
            check("key", table, keys.collect());
            for kind in KINDS {
                check(kind, &table[kind], programs(kind));
            }
        }
        remarks
    }
}
