//! The kinds of value that judge metadata holds.

use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// What decides whether an output is right.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    #[default]
    Lines,
    Exact,
    Tokens,
    Tolerance(Tolerance),
    Checker(CommandLine),
}

/// How far off a number may be. Keeping within either is enough.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance {
    pub absolute: f64,
    /// As a part of the expected number.
    pub relative: f64,
}

/// A program and its first arguments, written as one name or as a list of words.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Words")]
pub struct CommandLine {
    pub program: String,
    pub args: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Words {
    One(String),
    Many(Vec<String>),
}

/// How checkers and interactors are called, and what their exit statuses mean.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    #[default]
    Testlib,
    Kattis,
}

/// The files that a solution uses instead of standard input and output.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<FileName>,
    pub output: Option<FileName>,
}

/// A name that stays inside the folder that it is joined to, on every platform.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

impl Tolerance {
    pub const fn both(most: f64) -> Self {
        Self {
            absolute: most,
            relative: most,
        }
    }
}

impl NamedFiles {
    pub fn are_used(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

impl FileName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl TryFrom<String> for FileName {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let is_special = |it: char| it.is_control() || r"/\:".contains(it);
        ensure!(
            !name.contains(is_special) && !name.trim_matches(['.', ' ']).is_empty(),
            "{name:?} is not the plain name of a file"
        );
        Ok(Self(name))
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(tolerance: f64) -> Result<Self, Self::Error> {
        (tolerance >= 0.0)
            .then_some(Self::both(tolerance))
            .ok_or("it is negative")
    }
}

impl TryFrom<Words> for CommandLine {
    type Error = anyhow::Error;

    fn try_from(words: Words) -> Result<Self> {
        let mut words = match words {
            Words::One(program) => vec![program].into_iter(),
            Words::Many(words) => words.into_iter(),
        };
        Ok(Self {
            program: words.next().context("it names no program")?,
            args: words.collect(),
        })
    }
}
