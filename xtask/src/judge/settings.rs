//! How a package is judged, as its metadata asks.

use std::time::Duration;

use anyhow::{Result, ensure};
use cargo_metadata::Package;

use crate::metadata::{CommandLine, Compare, Convention, Metadata, NamedFiles};
use crate::runner::{Limits, MB};

const OUTPUT_LIMIT: u64 = 64 * MB;

pub struct Settings {
    pub limits: Limits,
    pub compare: Compare,
    pub interactor: Option<CommandLine>,
    pub convention: Convention,
    pub files: NamedFiles,
}

impl Settings {
    /// The package's settings, with defaults for all that it leaves out.
    pub fn of(package: &Package) -> Result<Self> {
        let metadata = Metadata::of(package)?;
        metadata.warn();
        let settings = Self {
            limits: Limits {
                cpu: Duration::from_millis(metadata.time_limit_ms()?.into()),
                memory: u64::from(metadata.memory_limit_mb()?) * MB,
                stack: u64::from(metadata.stack_mb()?) * MB,
                output: OUTPUT_LIMIT,
            },
            compare: metadata.compare()?,
            interactor: metadata.interactor()?,
            convention: metadata.convention()?,
            files: metadata.files()?,
        };
        if settings.interactor.is_some() {
            let place = metadata.place();
            ensure!(
                !settings.files.are_used(),
                "{place}: an `interactor` talks through standard input and output, \
                 so there can be no `input-file` or `output-file`"
            );
            let has_checker = matches!(settings.compare, Compare::Checker(_));
            ensure!(
                !(has_checker && settings.convention == Convention::Kattis),
                "{place}: a Kattis `interactor` gives the verdict alone, so there can be no checker"
            );
        }
        Ok(settings)
    }
}

/// The looser limits of checkers, interactors, generators, reference programs and debug builds.
pub fn loosened(limits: Limits) -> Limits {
    Limits {
        cpu: (limits.cpu * 5).max(Duration::from_secs(10)),
        memory: (limits.memory * 2).max(2048 * MB),
        stack: limits.stack.max(256 * MB),
        output: 1024 * MB,
    }
}
