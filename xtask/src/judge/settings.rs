//! What a manifest says under `[package.metadata.judge]`.

use std::time::Duration;

use anstream::eprintln;
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use itertools::Itertools;
use serde_json::{Map, Value};

use super::compare::Comparison;
use crate::misuse::Misuse;
use crate::runner::{Limits, MB};

pub const DEFAULT_TIME_LIMIT_MS: u32 = 2000;
pub const DEFAULT_MEMORY_LIMIT_MB: u32 = 256;
const OUTPUT_LIMIT: u64 = 64 * MB;

const KEYS: [&str; 6] = [
    "id",
    "title",
    "url",
    "time-limit-ms",
    "memory-limit-mb",
    "compare",
];

/// How a package is judged.
pub struct Settings {
    pub limits: Limits,
    pub rule: Rule,
}

/// What decides whether an output is right.
pub enum Rule {
    Compare(Comparison),
    /// A program and its first arguments.
    Checker(String, Vec<String>),
}

impl Settings {
    /// The package's settings, with defaults for all that it leaves out.
    pub fn of(package: &Package) -> Result<Self> {
        let place = format!("[package.metadata.judge] of {}", package.name);
        let table = match package.metadata.get("judge") {
            None => &Map::new(),
            Some(Value::Object(table)) => table,
            Some(other) => bail!("{place} must be a table, not {other}"),
        };
        for key in table.keys().filter(|key| !KEYS.contains(&key.as_str())) {
            let unknown = Misuse::unknown("key", key, KEYS.map(String::from));
            eprintln!("warning: {place}: {unknown}");
        }
        Self::read(table).context(place)
    }

    fn read(table: &Map<String, Value>) -> Result<Self> {
        let limit = |key: &str, default: u32| match table.get(key) {
            None => Ok(u64::from(default)),
            Some(value) => value
                .as_u64()
                .filter(|limit| (1..=u32::MAX.into()).contains(limit))
                .with_context(|| {
                    format!(
                        "`{key}` must be a whole number from 1 to {}, not {value}",
                        u32::MAX
                    )
                }),
        };
        let limits = Limits {
            cpu: Duration::from_millis(limit("time-limit-ms", DEFAULT_TIME_LIMIT_MS)?),
            memory: limit("memory-limit-mb", DEFAULT_MEMORY_LIMIT_MB)? * MB,
            output: OUTPUT_LIMIT,
        };
        let rule = match table.get("compare") {
            None => Rule::Compare(Comparison::Lines),
            Some(value) => rule(value).with_context(|| {
                format!(
                    "`compare` must be \"lines\", \"exact\", \"tokens\", {{ tolerance = 1e-6 }} \
                     or {{ checker = \"PROGRAM\" }}, not {value}"
                )
            })?,
        };
        Ok(Self { limits, rule })
    }
}

fn rule(value: &Value) -> Option<Rule> {
    if let Some(mode) = value.as_str() {
        return Some(Rule::Compare(match mode {
            "lines" => Comparison::Lines,
            "exact" => Comparison::Exact,
            "tokens" => Comparison::Tokens,
            _ => return None,
        }));
    }
    let (key, value) = value.as_object()?.iter().exactly_one().ok()?;
    match (key.as_str(), value) {
        ("tolerance", _) => {
            let tolerance = value.as_f64().filter(|&tolerance| tolerance >= 0.0)?;
            Some(Rule::Compare(Comparison::Tolerance(tolerance)))
        }
        ("checker", Value::String(program)) => Some(Rule::Checker(program.clone(), Vec::new())),
        ("checker", Value::Array(words)) => {
            let mut words = words.iter().map(|word| word.as_str().map(String::from));
            Some(Rule::Checker(words.next()??, words.collect::<Option<_>>()?))
        }
        _ => None,
    }
}
