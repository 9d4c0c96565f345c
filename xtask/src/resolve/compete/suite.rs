//! The YAML of a cargo-compete test suite.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use runner::Call;
use serde::Deserialize;
use serde::de::IgnoredAny;
use yaml_serde::Value;

use super::place;
use crate::problem::{Check, Comparison, Convention, Helper, Origin, Tolerance};

/// Gives a checker, which Bash gets as `$0`, its variables. Any failure is a rejection there.
const CHECKER_SCRIPT: &str = r#"INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3 "$BASH" -c "$0" ||
    case $? in 126 | 127) exit 127 ;; *) exit 1 ;; esac"#;

#[derive(Deserialize)]
pub struct Suite {
    pub r#type: Kind,
    #[serde(default)]
    pub cases: Vec<Written>,
    #[serde(default)]
    pub extend: Vec<Extension>,
    pub timelimit: Option<TimeLimit>,
    pub r#match: Option<Match>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Deserialize, PartialEq)]
pub enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

/// A case that is written inside the file.
#[derive(Deserialize)]
pub struct Written {
    pub name: Option<String>,
    pub r#in: String,
    pub out: Option<String>,
    pub timelimit: Option<TimeLimit>,
    pub r#match: Option<Match>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// More cases: the downloads for `problem`, or the files below `path` that match `in` and `out`.
#[derive(Deserialize)]
pub struct Extension {
    pub r#type: String,
    pub problem: Option<String>,
    pub path: Option<PathBuf>,
    pub r#in: Option<String>,
    pub out: Option<String>,
    pub timelimit: Option<TimeLimit>,
    pub r#match: Option<Match>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

type Unknown = BTreeMap<String, IgnoredAny>;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct TimeLimit(pub Duration);

/// Written as `Float: {…}` or as `!Float {…}`.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Match(Matching);

#[derive(Deserialize)]
enum Matching {
    Exact,
    Lines,
    SplitWhitespace,
    Float {
        relative_error: Option<Tolerance>,
        absolute_error: Option<Tolerance>,
    },
    Checker {
        cmd: String,
    },
}

impl Suite {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(yaml_serde::from_str(text.trim_start_matches('\u{feff}'))?)
    }
}

impl Match {
    /// A checker runs in `folder`.
    pub fn check(&self, folder: &Path) -> Check {
        Check::Same(match &self.0 {
            Matching::Exact => Comparison::Exact,
            Matching::Lines => Comparison::Lines,
            Matching::SplitWhitespace => Comparison::Tokens,
            Matching::Float {
                relative_error,
                absolute_error,
            } => Comparison::Tolerance(Tolerance {
                absolute: absolute_error.map_or(0.0, |it| it.absolute),
                relative: relative_error.map_or(0.0, |it| it.relative),
            }),
            Matching::Checker { cmd } => {
                return Check::Checker(Box::new(Helper {
                    role: "checker",
                    origin: Origin::Ready(Call::new(place::bash()).args([
                        "-c",
                        CHECKER_SCRIPT,
                        cmd,
                    ])),
                    source: "bash".into(),
                    folder: folder.into(),
                    args: Vec::new(),
                    convention: Convention::Testlib,
                }));
            }
        })
    }
}

impl TryFrom<Value> for Match {
    type Error = yaml_serde::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Tagged(_) => Matching::deserialize(value).map(Self),
            _ => yaml_serde::with::singleton_map::deserialize(value).map(Self),
        }
    }
}

impl TryFrom<String> for TimeLimit {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let limit = humantime::parse_duration(&text).unwrap_or_default();
        ensure!(
            (1..=u32::MAX.into()).contains(&limit.as_millis()),
            "`timelimit` must be a time such as `2s` or `2s 500ms`, not {text:?}"
        );
        Ok(Self(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::{Check, Comparison, Suite};

    #[test]
    fn texts_are_kept_as_they_were_typed() {
        let text = "\u{feff}---\r\ntype: Batch\r\ntimelimit: 2s 500ms\r\n\
            match:\r\n  Float:\r\n    relative_error: ~\r\n    absolute_error: 1e-8\r\n\
            cases:\r\n  - in: |\r\n      1\r\n       2\r\n    out: 007\r\n\
            \x20 - { name: 1, in: 0.50, out: ~, match: Exact }\r\nextend:\r\n";
        let suite = Suite::parse(text).unwrap();
        let cases = suite.cases.iter().map(|it| (&*it.r#in, it.out.as_deref()));
        assert_eq!(
            Vec::from_iter(cases),
            [("1\n 2\n", Some("007")), ("0.50", None)]
        );
        assert_eq!(suite.timelimit.unwrap().0.as_millis(), 2500);
        let Check::Same(Comparison::Tolerance(most)) = suite.r#match.unwrap().check("".as_ref())
        else {
            panic!("no tolerance");
        };
        assert_eq!((most.absolute, most.relative), (1e-8, 0.0));
    }

    #[test]
    fn a_fault_is_named() {
        let table = [
            ("timelimit: 2", "such as `2s`"),
            ("timelimit: 0s", "such as `2s`"),
            ("match: Fuzzy", "unknown variant `Fuzzy`"),
            (
                "cases:\n  - out: a",
                "cases[0]: missing field `in` at line 3",
            ),
        ];
        for (line, words) in table {
            let error = Suite::parse(&format!("type: Batch\n{line}")).err().unwrap();
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
