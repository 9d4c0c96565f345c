//! Which problems and targets the command line means.

use anstream::eprintln;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use itertools::Itertools;

use super::{Subject, letter};
use crate::compete;
use crate::misuse::Misuse;
use crate::workspace::Workspace;

/// What one `PROBLEM` on the command line stands for.
#[derive(Clone, Copy)]
pub enum Named<'w> {
    Package(&'w Package),
    /// One problem of a package that holds a whole round.
    Target(Subject<'w>),
}

impl<'w> Named<'w> {
    /// What `names` stand for; with none, the current folder's problem, or else every problem.
    pub fn all(workspace: &'w Workspace, names: &[String]) -> Result<Vec<Self>> {
        if names.is_empty() {
            let packages = match workspace.current() {
                Some(current) => vec![current],
                None => workspace.problems()?,
            };
            return Ok(packages.into_iter().map(Self::Package).collect());
        }
        let named = names.iter().map(|name| Self::find(workspace, name));
        let named: Vec<_> = named.try_collect()?;
        Ok(named.into_iter().unique_by(Self::name).collect())
    }

    /// A package by its name or id, else a binary by its name or alias, else a contest's letter.
    pub fn find(workspace: &'w Workspace, name: &str) -> Result<Self, Misuse> {
        let otherwise = match workspace.find(name) {
            Ok(package) if !letter::is_the_only_claim(package, name) => {
                return Ok(Self::Package(package));
            }
            // Only a letter is meant to be shared.
            Err(fault) if name.len() > 1 && !workspace.called(name).is_empty() => {
                return Err(fault);
            }
            other => other.map(Self::Package),
        };
        let problems = workspace.problems().unwrap_or_default().into_iter();
        let found = problems.filter_map(|package| Self::within(package, name));
        let found = found.collect_vec();
        let current = workspace.current().map(|it| &it.id);
        let is_at_hand =
            |it: &Self| matches!(it, Self::Target(own) if Some(&own.package.id) == current);
        let rank = |it: &&Self| (is_at_hand(it), letter::made_at(it.package()));
        let Some(&best) = found.iter().max_by_key(rank) else {
            return otherwise;
        };
        if !is_at_hand(&best) && best.name() != name {
            eprintln!("note: {name} is {}", best.name());
        }
        Ok(best)
    }

    /// The binary of `package` that is called `name`, or the package if that is its letter.
    fn within(package: &'w Package, name: &str) -> Option<Self> {
        let fits = |other: &str| other.eq_ignore_ascii_case(name);
        let bins = Subject::contestants(package);
        let is_called = |it: &&Subject| {
            fits(&it.target.name) || fits(&it.name()) || it.alias().is_some_and(fits)
        };
        let has_letter = |it: &&Subject| it.variant().and_then(letter::at_end).is_some_and(fits);
        match bins.iter().find(is_called).or(bins.iter().find(has_letter)) {
            Some(&bin) => Some(Self::Target(bin)),
            None => fits(&letter::of(package)?).then_some(Self::Package(package)),
        }
    }

    pub fn package(&self) -> &'w Package {
        match self {
            Self::Package(package) => package,
            Self::Target(subject) => subject.package,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Package(package) => package.name.to_string(),
            Self::Target(subject) => subject.name(),
        }
    }

    fn solutions(self) -> Result<Vec<Subject<'w>>, Misuse> {
        Ok(match self {
            Self::Target(subject) => vec![subject],
            Self::Package(package) => match Subject::solution(package) {
                Err(_) if compete::is_in(package) => Subject::contestants(package),
                solution => vec![solution?],
            },
        })
    }
}

/// Which target of a package is meant.
#[derive(Clone, Copy)]
pub enum Pick<'a> {
    Solution,
    Bin(&'a str),
    Example(&'a str),
}

impl Pick<'_> {
    /// The targets in the problems that `names` stand for.
    pub fn among<'w>(self, workspace: &'w Workspace, names: &[String]) -> Result<Vec<Subject<'w>>> {
        let (kind, name, is_of_kind): (_, _, fn(&Target) -> bool) = match self {
            Self::Solution => {
                let named = Named::all(workspace, names)?.into_iter();
                return Ok(named.map(Named::solutions).flatten_ok().try_collect()?);
            }
            Self::Bin(name) => ("binary", name, Target::is_bin),
            Self::Example(name) => ("example", name, Target::is_example),
        };
        let packages = match names {
            [] => workspace.packages().collect_vec(),
            _ => Named::all(workspace, names)?
                .iter()
                .map(Named::package)
                .collect(),
        };
        let all = packages.into_iter().flat_map(Subject::all_of);
        let (mut found, others): (Vec<_>, Vec<_>) = all
            .filter(|subject| is_of_kind(subject.target))
            .partition(|subject| subject.target.name == name || subject.alias() == Some(name));
        if found.is_empty() {
            let known = others.iter().map(|subject| subject.target.name.clone());
            return Err(Misuse::unknown(kind, name, known).into());
        }
        if let ([], Some(current)) = (names, workspace.current())
            && found.iter().any(|it| it.package.id == current.id)
        {
            found.retain(|it| it.package.id == current.id);
        }
        Ok(found)
    }
}
