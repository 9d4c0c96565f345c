//! What one name on the command line stands for.

use std::path::Path;

use anyhow::{Result, bail};
use cargo_metadata::Package;
use itertools::Itertools;

use super::contest::{self, Label};
use super::here::{broken_at, current, problems};
use super::metadata::{CONTEST, Metadata};
use super::{Subject, compete, places};
use crate::misuse::Misuse;
use crate::workspace::{Broken, Workspace};
use crate::{show, sites};

#[derive(Clone, Copy)]
pub enum Named<'w> {
    Package(&'w Package),
    /// One problem of a package that holds several.
    Program(Subject<'w>),
}

impl<'w> Named<'w> {
    /// A path, a URL, a package's name, a problem's id, a program's name, or a contest's letter.
    pub fn find(workspace: &'w Workspace, name: &str) -> Result<Self> {
        let at_path = || match broken_at(workspace, name) {
            Some(broken) => bail!("{broken}"),
            None => places::at_path(workspace, name.as_ref())
                .ok_or_else(|| Misuse(format!("{name} belongs to no problem")).into()),
        };
        if places::is_path(name) {
            return at_path();
        }
        let packages = workspace.packages.iter().map(Self::Package);
        let programs = problems(workspace).into_iter();
        let programs = programs.flat_map(Subject::contestants).map(Self::Program);
        let all = packages.chain(programs).collect_vec();
        let at_hand = current(workspace);
        let claims = (all.iter()).filter_map(|&it| Some((it.claim(name, at_hand)?, it)));
        let best = claims.min_set_by_key(|&(rank, _)| rank).into_iter();
        let found = match name.contains("://") {
            true => places::at_url(workspace, name),
            false => best.map(|(_, it)| it).collect(),
        };
        match found[..] {
            [] => {}
            [one] => return Ok(one),
            ref several => bail!(choose(&format!("`{name}` fits several problems"), several)),
        }
        if let Some(broken) = workspace.broken.iter().find(|it| it.folder.ends_with(name)) {
            bail!("{broken}");
        }
        // A folder that happens to be called like a letter must be a package's to count.
        let folder = Path::new(name);
        if folder.join("Cargo.toml").exists() || folder.exists() && !sites::is_letter(name) {
            return at_path();
        }
        let known = all.iter().flat_map(|it| [Some(it.name()), it.label().id]);
        let unknown = || Misuse::unknown("problem", name, known.flatten());
        Ok(by_letter(workspace, name)?.ok_or_else(unknown)?)
    }

    /// How well `name` fits it, if at all. Less is better.
    fn claim(&self, name: &str, at_hand: Option<&Package>) -> Option<u8> {
        let fits = |other: &str| other.to_lowercase() == name.to_lowercase();
        let label = self.label();
        let is_called = |it: &Subject| it.short_names().into_iter().any(fits);
        match self {
            Self::Package(package) if package.name == name => Some(0),
            _ if label.unique_id() == Some(name) => Some(1),
            _ if label.unique_id().is_some_and(fits) => Some(2),
            Self::Package(package) => fits(&package.name).then_some(2),
            Self::Program(it) if is_called(it) && Some(it.package) == at_hand => Some(3),
            Self::Program(it) if fits(&it.name()) => Some(4),
            Self::Program(it) => (is_called(it) && !sites::is_letter(name)).then_some(5),
        }
    }

    pub fn package(&self) -> &'w Package {
        match self {
            Self::Package(package) => package,
            Self::Program(subject) => subject.package,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Package(package) => package.name.to_string(),
            Self::Program(subject) => subject.name(),
        }
    }

    /// A package's solution, or else all of a cargo-compete contest's.
    pub fn solutions(self) -> Result<Vec<Subject<'w>>, Misuse> {
        Ok(match self {
            Self::Program(subject) => vec![subject],
            Self::Package(package) => match Subject::solution(package) {
                Err(_) if compete::is_in(package) => Subject::contestants(package),
                solution => vec![solution?],
            },
        })
    }

    pub fn label(&self) -> Label {
        let Self::Program(subject) = self else {
            return Label::new(&self.name(), &Metadata::of(self.package()));
        };
        let stated = subject.metadata().text(CONTEST);
        Label {
            url: subject.url(),
            contest: stated.or(Some(subject.package.name.to_string())),
            ..Label::new(subject.short_names()[0], &subject.own_metadata())
        }
    }

    /// The package if it is one problem with a letter, or else those of its programs that have one.
    fn lettered(package: &'w Package) -> Vec<Self> {
        let mut programs = Subject::contestants(package);
        programs.retain(|it| package.name != it.target.name);
        let mut programs = programs.into_iter().map(Self::Program).collect_vec();
        programs.retain(|it| it.label().letter().is_some());
        let label = Self::Package(package).label();
        match label.letter().is_some() && (programs.len() < 2 || label.url.is_some()) {
            true => vec![Self::Package(package)],
            false => programs,
        }
    }
}

/// The problem with this `letter` in the contest that is meant. `None` if no contest has one.
fn by_letter<'w>(workspace: &'w Workspace, letter: &str) -> Result<Option<Named<'w>>, Misuse> {
    let all = problems(workspace).into_iter().flat_map(Named::lettered);
    let all = all.collect_vec();
    let own_letter = |it: &Named| it.label().letter().unwrap_or_default().to_lowercase();
    let is_exact = |it: &Named| own_letter(it) == letter.to_lowercase();
    // C1 and C2, for C.
    let is_part =
        |it: &Named| own_letter(it).trim_end_matches(char::is_numeric) == letter.to_lowercase();
    let mut choices = all.clone();
    choices.retain(|it| is_exact(it) || is_part(it));
    if choices.is_empty() {
        return Ok(None);
    }
    let Some(contest) = contest_meant(workspace, &all, letter) else {
        let why = format!("cannot tell which contest `{letter}` belongs to");
        return Err(choose(&why, &choices));
    };

    let is_inside = |it: &Named| it.label().contest() == contest;
    if choices.iter().any(is_inside) {
        choices.retain(is_inside);
    }
    let found = choices.iter().filter(|it| is_inside(it) && is_exact(it));
    let amount = match found.at_most_one() {
        Ok(Some(&one)) => {
            if current(workspace) != Some(one.package()) {
                eprintln!("note: {letter} is {}", one.name());
            }
            return Ok(Some(one));
        }
        Ok(None) => "no problem",
        Err(_) => "several problems",
    };
    let why = format!("{contest} has {amount} `{letter}`");
    Err(choose(&why, &choices))
}

/// The current folder's contest, else the one last received, else the only one of `all` problems.
fn contest_meant(workspace: &Workspace, all: &[Named], letter: &str) -> Option<String> {
    if broken_at(workspace, ".").is_some() {
        return None;
    }
    let at_hand = current(workspace);
    if let Some(here) = all.iter().find(|it| Some(it.package()) == at_hand) {
        return Some(here.label().contest());
    }
    // A broken problem may be of another contest.
    let may_be_meant = |it: &Broken| {
        contest::at_end(&it.folder.to_string_lossy())
            .is_some_and(|it| it.eq_ignore_ascii_case(letter))
    };
    let only = all.iter().map(|it| it.label().contest()).all_equal_value();
    contest::last(workspace).or(only
        .ok()
        .filter(|_| !workspace.broken.iter().any(may_be_meant)))
}

pub fn choose(why: &str, choices: &[Named]) -> Misuse {
    let line = |it: &Named| {
        let (name, label) = (it.name(), it.label());
        let title = label.title.as_deref().filter(|&title| title != name);
        let title = title.or(label.letter()).unwrap_or_default();
        show::printable(format!("  {name}  {title}").trim_end())
    };
    let choices = choices.iter().map(line).join("\n");
    Misuse(format!("{why}; name one of these:\n{choices}"))
}
