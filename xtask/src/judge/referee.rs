//! What decides whether an output is right: a built-in comparison, or a checker.

use std::path::Path;

use anyhow::{Context, Result};

use super::compare::{Comparison, LetterCase};
use super::jury::{Jury, Ruling};
use super::{Case, leniency, read};
use crate::metadata::{CommandLine, Compare};
use crate::runner::Runner;

const SHARED: &str =
    "\nnote: that loosens every problem of this package; cargo-compete's `match` is for one alone";

pub enum Referee {
    Compare(Comparison, LetterCase),
    Checker(Box<Jury>),
}

impl Referee {
    pub fn new(
        compare: Compare,
        letters: LetterCase,
        checker: impl FnOnce(CommandLine) -> Result<Jury>,
    ) -> Result<Self> {
        let comparison = match compare {
            Compare::Lines => Comparison::Lines,
            Compare::Exact => Comparison::Exact,
            Compare::Tokens => Comparison::Tokens,
            Compare::Tolerance(most) => Comparison::Tolerance(most),
            Compare::Checker(line) => return Ok(Self::Checker(Box::new(checker(line)?))),
        };
        Ok(Self::Compare(comparison, letters))
    }

    pub fn is_checker(&self) -> bool {
        matches!(self, Self::Checker(_))
    }

    /// The metadata `is_shared` if the package holds several problems.
    pub fn rule(
        &self,
        runner: &mut Runner,
        case: &Case,
        actual: &Path,
        is_shared: bool,
    ) -> Result<Ruling> {
        let (comparison, letters) = match *self {
            Self::Checker(ref checker) => return checker.check(runner, case, actual),
            Self::Compare(comparison, letters) => (comparison, letters),
        };
        let expected = case.expected.as_ref().context("there is no answer")?;
        let (expected, actual) = (read(expected)?, read(actual)?);
        let Some(mut why) = comparison.difference(letters, &expected, &actual) else {
            return Ok(Ruling::Accepted(String::new()));
        };
        // The metadata has no say over a case with its own way to compare.
        if case.rules.compare.is_none()
            && let Some(hint) = leniency::hint(comparison, letters, &expected, &actual)
        {
            why += &format!("\n{hint}");
            why.extend(is_shared.then_some(SHARED));
        }
        Ok(Ruling::Rejected(why))
    }
}
