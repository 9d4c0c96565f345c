//! The small values that a problem's rules are made of.

use anyhow::{Result, ensure};
use serde::Deserialize;

/// What counts as the same output.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comparison {
    /// The same lines, whatever the line ends and the blanks that trail a line or the text.
    Lines,
    /// The same bytes.
    Exact,
    /// The same words, however they are spaced.
    Tokens,
    /// The same words, but numbers may be off by this much.
    Tolerance(Tolerance),
}

/// Whether `Yes` differs from `YES`.
#[derive(Clone, Copy, PartialEq)]
pub enum LetterCase {
    Counts,
    Ignored,
}

/// How far off a number may be. Keeping within either is enough.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance {
    pub absolute: f64,
    /// As a part of the expected number.
    pub relative: f64,
}

/// Which scores are the good ones.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Max,
    Min,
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

impl Goal {
    /// A value that is greater for a better score, and least for none.
    pub fn merit(self, score: Option<f64>) -> Option<f64> {
        match self {
            Self::Max => score,
            Self::Min => score.map(|it| -it),
        }
    }
}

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
