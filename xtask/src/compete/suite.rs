//! The YAML of a cargo-compete test suite.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use yaml_serde::with::singleton_map;

use crate::judge::Rules;
use crate::metadata::{CommandLine, Compare, Tolerance};

/// Gives a checker, which Bash gets as `$0`, its variables. Any failure is a rejection there.
const CHECKER_SCRIPT: &str = r#"INPUT=$1 ACTUAL_OUTPUT=$2 EXPECTED_OUTPUT=$3 bash -c "$0" ||
    case $? in 126 | 127) exit 127 ;; *) exit 1 ;; esac"#;

#[derive(Deserialize)]
pub struct Suite {
    #[serde(rename = "type")]
    pub kind: Kind,
    timelimit: Option<TimeLimit>,
    #[serde(default, with = "singleton_map")]
    r#match: Option<Match>,
    #[serde(default)]
    pub(super) cases: Vec<Written>,
    #[serde(default)]
    pub(super) extend: Vec<Extension>,
    #[serde(flatten)]
    pub(super) others: BTreeMap<String, IgnoredAny>,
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
    timelimit: Option<TimeLimit>,
    #[serde(default, with = "singleton_map")]
    r#match: Option<Match>,
}

/// More cases: for the kind `Text`, the files below `path` that match `in` and `out`.
#[derive(Deserialize)]
pub struct Extension {
    #[serde(rename = "type")]
    pub kind: String,
    pub path: Option<PathBuf>,
    pub r#in: Option<String>,
    pub out: Option<String>,
    timelimit: Option<TimeLimit>,
    #[serde(default, with = "singleton_map")]
    r#match: Option<Match>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct TimeLimit(Duration);

#[derive(Deserialize)]
enum Match {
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

    pub fn rules(&self) -> Rules {
        rules(self.timelimit, &self.r#match)
    }

    pub fn has_samples(&self) -> bool {
        !self.cases.is_empty()
    }
}

impl Written {
    pub fn rules(&self) -> Rules {
        rules(self.timelimit, &self.r#match)
    }
}

impl Extension {
    pub fn rules(&self) -> Rules {
        rules(self.timelimit, &self.r#match)
    }
}

fn rules(time_limit: Option<TimeLimit>, matching: &Option<Match>) -> Rules {
    let compare = matching.as_ref().map(|matching| match matching {
        Match::Exact => Compare::Exact,
        Match::Lines => Compare::Lines,
        Match::SplitWhitespace => Compare::Tokens,
        Match::Float {
            relative_error,
            absolute_error,
        } => Compare::Tolerance(Tolerance {
            absolute: absolute_error.map_or(0.0, |it| it.absolute),
            relative: relative_error.map_or(0.0, |it| it.relative),
        }),
        Match::Checker { cmd } => Compare::Checker(CommandLine {
            program: "bash".into(),
            args: vec!["-c".into(), CHECKER_SCRIPT.into(), cmd.clone()],
        }),
    });
    Rules {
        time_limit: time_limit.map(|it| it.0),
        compare,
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
    use super::{Compare, Suite};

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
        let rules = suite.rules();
        assert_eq!(rules.time_limit.unwrap().as_millis(), 2500);
        let Some(Compare::Tolerance(most)) = rules.compare else {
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
