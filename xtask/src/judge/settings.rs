//! How a package is judged, as its metadata asks.

use std::time::Duration;

use anyhow::Result;
use cargo_metadata::Package;

use super::compare::Comparison;
use crate::metadata::{CommandLine, Compare, Metadata, Tolerance};
use crate::runner::{Limits, MB};

const OUTPUT_LIMIT: u64 = 64 * MB;

pub struct Settings {
    pub limits: Limits,
    pub rule: Rule,
}

/// What decides whether an output is right.
pub enum Rule {
    Compare(Comparison),
    Checker(CommandLine),
}

impl Settings {
    /// The package's settings, with defaults for all that it leaves out.
    pub fn of(package: &Package, compare: Compare) -> Result<Self> {
        let metadata = Metadata::of(package)?;
        metadata.warn();
        let limits = Limits {
            cpu: Duration::from_millis(metadata.time_limit_ms()?.into()),
            memory: u64::from(metadata.memory_limit_mb()?) * MB,
            output: OUTPUT_LIMIT,
        };
        let rule = match compare {
            Compare::Lines => Rule::Compare(Comparison::Lines),
            Compare::Exact => Rule::Compare(Comparison::Exact),
            Compare::Tokens => Rule::Compare(Comparison::Tokens),
            Compare::Tolerance(Tolerance(most)) => Rule::Compare(Comparison::Tolerance(most)),
            Compare::Checker(checker) => Rule::Checker(checker),
        };
        Ok(Self { limits, rule })
    }
}
