//! From a name on the command line to a [`Problem`]. Only this module reads judge metadata and
//! cargo-compete's files.

mod compete;
pub mod contest;
mod folders;
pub mod helper;
mod here;
pub mod metadata;
mod names;
mod places;
mod selection;
mod subject;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use itertools::{Itertools, chain};
use runner::{Limits, MB};

use self::compete::{Entry, SuiteFile};
pub use self::here::{current, problems};
use self::metadata::*;
pub use self::names::Named;
pub use self::places::manifest_for;
pub use self::selection::{Choice, Selection};
pub use self::subject::{Subject, is_library};
use crate::problem::{
    Check, Comparison, Convention, LetterCase, NamedFiles, Problem, Scoring, Tolerance,
};
use crate::sites::{self, Address, Site};
use crate::workspace::{Workspace, folder_of};

/// What a command puts in the place of a problem's own settings.
#[derive(Default)]
pub struct Overrides<'a> {
    pub site: Option<&'static Site>,
    pub cases: Option<&'a Path>,
    pub compare: Option<Compare>,
    /// Cargo's, besides those that the program requires.
    pub features: &'a [String],
    /// Whether an unknown `site` is an error, as for a bundle, or only a remark.
    pub needs_site: bool,
}

/// The value of `--cases`, which must be a folder.
pub fn existing_folder(path: &str) -> Result<PathBuf, &'static str> {
    let folder = Some(PathBuf::from(path)).filter(|it| it.is_dir());
    folder.ok_or("there is no such folder")
}

/// Reads all that is said of `subject`, with defaults for the rest.
pub fn problem(workspace: &Workspace, subject: Subject, overrides: &Overrides) -> Result<Problem> {
    let metadata = subject.metadata();
    let entry = Entry::of(subject.package, subject.target);
    let suite = entry
        .map(|it| SuiteFile::read(workspace, &it))
        .transpose()?;
    let mut remarks = metadata.unknown_keys(|kind| {
        let programs = Subject::all_of(subject.package).filter(|it| it.kind() == kind);
        programs
            .flat_map(|it| it.short_names())
            .map(Into::into)
            .collect()
    });
    let site = match (overrides.site, site(subject, &metadata)) {
        (None, Ok(site)) => site,
        (None, Err(unknown)) if overrides.needs_site => return Err(unknown),
        (chosen, own) => {
            remarks.extend(own.err().map(|it| it.to_string()));
            chosen
        }
    };

    let convention = metadata.get(CONVENTION)?.unwrap_or_default();
    let named = |role, words| helper::named(subject, role, words, convention);
    let or_example = |key: Key<Words>| {
        let role = key.name;
        let stated = metadata.get(key)?.map(|it| named(role, it));
        anyhow::Ok(stated.unwrap_or_else(|| helper::example(subject, role)))
    };
    // The package's interactor is for another problem of the round.
    let interactor = match suite.as_ref().is_some_and(SuiteFile::has_samples) {
        true => subject.own_metadata().get(INTERACTOR)?,
        false => metadata.get(INTERACTOR)?,
    };
    let compare = overrides.compare.clone().or(metadata.get(COMPARE)?);
    let is_as_on_kattis = compare.is_none() && convention == Convention::Kattis;
    let folder = folder_of(subject.package);
    let mut heading = subject.name();
    heading.extend(metadata.text(TITLE).map(|it| format!(": {it}")));
    heading.extend(metadata.text(ID).map(|it| format!(" ({it})")));
    let mut problem = Problem {
        name: subject.name(),
        heading,
        selector: match (subject.variant(), subject.alias()) {
            (Some(_), None) => format!("{} {}", subject.package.name, subject.option()),
            _ => subject.name(),
        },
        file_stem: chain([&**subject.package.name], subject.variant()).join("-"),
        target: subject.to_build(),
        site,
        judge_crates: metadata.get(JUDGE_CRATES)?.unwrap_or(false),
        limits: limits(&metadata, site, suite.is_some())?,
        files: NamedFiles {
            input: metadata.get(INPUT_FILE)?,
            output: metadata.get(OUTPUT_FILE)?,
        },
        check: match compare {
            Some(Compare::Checker(words)) => Check::Checker(named("checker", words).into()),
            Some(Compare::Same(comparison)) => Check::Same(comparison),
            None if is_as_on_kattis => Check::Same(Comparison::Tokens),
            None => Check::Same(Comparison::Lines),
        },
        letters: match metadata.get(IGNORE_CASE)?.unwrap_or(is_as_on_kattis) {
            true => LetterCase::Ignored,
            false => LetterCase::Counts,
        },
        scoring: metadata.get(SCORE)?.map(|goal| Scoring {
            goal,
            history: folder.join("scores").join(&subject.target.name),
        }),
        interactor: interactor.map(|it| named(INTERACTOR.name, it)),
        generator: or_example(GENERATOR)?,
        reference: or_example(REFERENCE)?,
        cases: Vec::new(),
        case_places: Vec::new(),
        case_folder: PathBuf::new(),
        table: match subject.variant() {
            Some(name) => format!("[package.metadata.judge.{}.{name}]", subject.kind()),
            None => "[package.metadata.judge]".into(),
        },
        remarks,
    };

    if let features @ [_, ..] = overrides.features {
        problem.target.features.extend_from_slice(features);
        problem.selector += &format!(" --features {}", features.join(","));
    }
    if let Some(suite) = suite.as_ref().filter(|_| overrides.compare.is_none()) {
        suite.complete(&mut problem, &metadata);
    }
    // A contest's tools replace the interactor that `new` leaves to be written.
    let tools = folder.join("tools");
    let has_tools = tools.join("Cargo.toml").is_file() || problem.interactor.is_none();
    if problem.scoring.is_some() && has_tools && problem.checker().is_none() {
        (problem.check, problem.interactor) = (Check::Tools(tools), None);
    }
    folders::add_cases(
        workspace,
        subject,
        suite.as_ref(),
        overrides.cases,
        convention,
        &mut problem,
    )?;
    vet(problem, &metadata)
}

/// The judge that `site` names, or else the one that the problem's URL leads to.
fn site(subject: Subject, metadata: &Metadata) -> Result<Option<&'static Site>> {
    let Some((name, place)) = metadata.get(SITE)?.zip(metadata.place_of(SITE)) else {
        let url = subject.url().or(metadata.text(URL));
        return Ok(url.and_then(|it| Address::parse(&it).site()));
    };
    // The fault is in the manifest, so it is no misuse of the command.
    sites::find(&name)
        .map(Some)
        .map_err(|unknown| anyhow!("{place}: `{}`: {unknown}", SITE.name))
}

fn limits(metadata: &Metadata, site: Option<&Site>, is_competes: bool) -> Result<Limits> {
    let limit = |key| anyhow::Ok(metadata.get(key)?.map(u32::from));
    // cargo-compete keeps no memory limit, and AtCoder's usual one is far above our default.
    let usual = site.and_then(|it| {
        it.memory_limit_mb
            .or((is_competes && it.name == "atcoder").then_some(1024))
    });
    let memory = limit(MEMORY_LIMIT_MB)?
        .or(usual)
        .unwrap_or(DEFAULT_MEMORY_LIMIT_MB);
    let on_site = site.and_then(Site::stack_mb).unwrap_or(u32::MAX);
    let millis = limit(TIME_LIMIT_MS)?.unwrap_or(DEFAULT_TIME_LIMIT_MS);
    Ok(Limits {
        cpu: Duration::from_millis(millis.into()),
        memory: u64::from(memory) * MB,
        stack: u64::from(limit(STACK_MB)?.unwrap_or(memory.min(on_site))) * MB,
        output: 64 * MB,
    })
}

/// Refuses settings that contradict each other, and remarks on those that are probably slips.
fn vet(mut problem: Problem, metadata: &Metadata) -> Result<Problem> {
    if let (Some(interactor), Some(place)) = (&problem.interactor, metadata.place_of(INTERACTOR)) {
        ensure!(
            !problem.files.are_used(),
            "{place}: an `interactor` talks through standard input and output, \
             so there can be no `input-file` or `output-file`"
        );
        ensure!(
            problem.checker().is_none() || interactor.convention != Convention::Kattis,
            "{place}: a Kattis `interactor` gives the verdict alone, so there can be no checker"
        );
    }
    let slip = match problem.check {
        Check::Checker(_) if metadata.get(IGNORE_CASE)? == Some(true) => {
            "`ignore-case` does not bind a checker".into()
        }
        Check::Same(Comparison::Tolerance(Tolerance { absolute, .. })) if absolute >= 1.0 => {
            let hint = format!("; did you mean {:e}?", absolute.recip());
            let hint = if absolute > 1.0 { &hint } else { "" };
            format!("a tolerance of {absolute:e} accepts almost any number{hint}")
        }
        _ => return Ok(problem),
    };
    if let Some(place) = metadata.place_of(COMPARE) {
        problem.remarks.push(format!("{place}: {slip}"));
    }
    Ok(problem)
}
