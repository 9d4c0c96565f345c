//! How a solution is judged, as its package's metadata and its cargo-compete suite ask.

use std::time::Duration;

use anstream::eprintln;
use anyhow::{Result, ensure};

use super::Rules;
use super::compare::LetterCase;
use crate::compete::{Kind, SuiteFile};
use crate::metadata::{CommandLine, Compare, Convention, Metadata, NamedFiles};
use crate::runner::{Limits, MB};
use crate::show;
use crate::sites::Site;
use crate::subject::Subject;
use crate::workspace::Workspace;

const HELPERS_STACK: u64 = 256 * MB;
const OUTPUT_LIMIT: u64 = 64 * MB;

pub struct Settings {
    pub limits: Limits,
    /// The judge, if the stack is all that it gives.
    pub stack_giver: Option<&'static Site>,
    pub compare: Compare,
    pub letters: LetterCase,
    pub interactor: Option<CommandLine>,
    pub convention: Convention,
    pub files: NamedFiles,
}

impl Settings {
    /// The settings, with defaults for all that is left out. A `site` replaces the metadata's.
    pub fn of(workspace: &Workspace, subject: Subject, site: Option<&Site>) -> Result<Self> {
        let mut metadata = Metadata::of(subject.package)?;
        if let Some(site) = site {
            metadata = metadata.for_site(site);
        }
        metadata.warn();
        let (site, stack_mb) = (metadata.site().ok().flatten(), metadata.stack_mb()?);
        let mut settings = Self {
            limits: Limits {
                cpu: Duration::from_millis(metadata.time_limit_ms()?.into()),
                memory: u64::from(metadata.memory_limit_mb()?) * MB,
                stack: u64::from(stack_mb) * MB,
                output: OUTPUT_LIMIT,
            },
            stack_giver: site.filter(|it| it.stack_mb() == Some(stack_mb)),
            compare: metadata.compare()?,
            letters: match metadata.ignore_case()? {
                true => LetterCase::Ignored,
                false => LetterCase::Counts,
            },
            interactor: metadata.interactor()?,
            convention: metadata.convention()?,
            files: metadata.files()?,
        };
        if let Some(file) = SuiteFile::of(workspace, subject) {
            settings.follow(&file, subject)?;
        }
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

    /// Takes from cargo-compete's `file` what the metadata leaves open.
    fn follow(&mut self, file: &SuiteFile, subject: Subject) -> Result<()> {
        let Some(suite) = file.read()? else {
            return Ok(());
        };
        let file = show::path(&file.path);
        let gives_way = |theirs, ours| {
            let is_stated = Metadata::states(subject.package, ours);
            if is_stated {
                eprintln!("note: `{ours}` in the judge metadata overrides `{theirs}` in {file}");
            }
            is_stated
        };
        let Rules {
            time_limit,
            compare,
        } = suite.rules();
        match time_limit {
            Some(_) if gives_way("timelimit", "time-limit-ms") => {}
            Some(limit) => self.limits.cpu = limit,
            None => eprintln!(
                "note: {file} has no time limit, so {} ms applies",
                self.limits.cpu.as_millis()
            ),
        }
        if let Some(compare) = compare.filter(|_| !gives_way("match", "compare")) {
            self.compare = compare;
        }
        // The package's interactor is for another problem of the round.
        if suite.kind == Kind::Batch && suite.has_samples() {
            self.interactor = None;
        }
        Ok(())
    }
}

/// The looser limits of checkers, interactors, generators, reference programs and debug builds.
pub fn loosened(limits: Limits) -> Limits {
    Limits {
        cpu: (limits.cpu * 5).max(Duration::from_secs(10)),
        memory: (limits.memory * 2).max(2048 * MB),
        stack: limits.stack.max(HELPERS_STACK),
        output: 1024 * MB,
    }
}

/// The bytes of stack that [`Settings`] will have, for the systems that fix them when linking.
pub fn stack_of(subject: Subject, site: Option<&Site>) -> u64 {
    let stack_mb = Metadata::of(subject.package).and_then(|metadata| match site {
        Some(site) => metadata.for_site(site).stack_mb(),
        None => metadata.stack_mb(),
    });
    // Bad metadata is reported when it comes to judging.
    stack_mb.map_or(HELPERS_STACK, |it| u64::from(it) * MB)
}

/// The same for [`loosened`] limits.
pub fn helpers_stack(subject: Subject) -> u64 {
    stack_of(subject, None).max(HELPERS_STACK)
}
