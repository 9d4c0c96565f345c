//! The binary or example that a command works on, and how the command line picks it.

use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use itertools::Itertools;

use crate::metadata::Metadata;
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::Workspace;

/// A binary or an example of a package.
#[derive(Clone, Copy)]
pub struct Subject<'w> {
    pub package: &'w Package,
    pub target: &'w Target,
}

/// Which target of a package is meant.
#[derive(Clone, Copy)]
pub enum Pick<'a> {
    Solution,
    Bin(&'a str),
    Example(&'a str),
}

impl Pick<'_> {
    /// The targets in the packages with these names or judge ids; with none, in every problem.
    pub fn among<'w>(self, workspace: &'w Workspace, names: &[String]) -> Result<Vec<Subject<'w>>> {
        let (kind, name, is_of_kind): (_, _, fn(&Target) -> bool) = match self {
            Self::Solution => {
                let packages = workspace.select(names)?.into_iter();
                return Ok(packages.map(Subject::solution).try_collect()?);
            }
            Self::Bin(name) => ("binary", name, Target::is_bin),
            Self::Example(name) => ("example", name, Target::is_example),
        };
        let packages = match names {
            [] => workspace.packages().collect(),
            _ => workspace.select(names)?,
        };
        let all = packages.into_iter().flat_map(Subject::all_of);
        let (found, others): (Vec<_>, Vec<_>) = all
            .filter(|subject| is_of_kind(subject.target))
            .partition(|subject| subject.target.name == name);
        if found.is_empty() {
            let known = others.iter().map(|subject| subject.target.name.clone());
            return Err(Misuse::unknown(kind, name, known).into());
        }
        Ok(found)
    }
}

impl<'w> Subject<'w> {
    /// The package's binaries and examples.
    pub fn all_of(package: &'w Package) -> impl Iterator<Item = Self> {
        let targets = package.targets.iter();
        let programs = targets.filter(|target| target.is_bin() || target.is_example());
        programs.map(move |target| Self { package, target })
    }

    /// The binary that `cargo run` would pick, or else the one named after the package.
    pub fn solution(package: &'w Package) -> Result<Self, Misuse> {
        let bins = Self::all_of(package).filter(|it| it.target.is_bin());
        let bins = bins.collect_vec();
        let wanted = package.default_run.as_deref().unwrap_or(&package.name);
        let fault = match (bins.iter().find(|bin| bin.target.name == wanted), &bins[..]) {
            (Some(&bin), _) | (None, &[bin]) => return Ok(bin),
            (None, []) => "no binary",
            (None, _) => "several binaries; name the solution with `default-run` in its manifest",
        };
        let choices = Self::all_of(package).map(|it| it.option()).join(", ");
        let help = match choices.as_str() {
            "" => String::new(),
            _ => format!("\n  help: choose with {choices}"),
        };
        Err(Misuse(format!("{} has {fault}{help}", package.name)))
    }

    /// The solution; without one, all the contestants.
    pub fn solutions(package: &'w Package) -> Vec<Self> {
        Self::solution(package).map_or_else(|_| Self::contestants(package), |it| vec![it])
    }

    /// Each binary that is no checker or interactor.
    pub fn contestants(package: &'w Package) -> Vec<Self> {
        let jury = Metadata::jury(package);
        let is_jury = |it: &Self| jury.iter().any(|line| line.program == it.target.name);
        let bins = Self::all_of(package).filter(|it| it.target.is_bin() && !is_jury(it));
        bins.sorted_by_key(|it| &it.target.name).collect()
    }

    /// The example `PACKAGE-ROLE`; the examples of a workspace share one namespace.
    pub fn helper(package: &'w Package, role: &str) -> Result<Self> {
        Self::example_of(package, &[&package.name], role)
    }

    /// The example `PACKAGE-TARGET-ROLE`, else `TARGET-ROLE`, else the whole package's.
    pub fn own_helper(&self, role: &str) -> Result<Self> {
        let owners = [&self.name(), &self.target.name, &*self.package.name];
        Self::example_of(self.package, &owners.map(String::as_str), role)
    }

    fn example_of(package: &'w Package, owners: &[&str], role: &str) -> Result<Self> {
        let found = owners.iter().find_map(|owner| {
            let name = format!("{owner}-{role}");
            Self::all_of(package).find(|it| it.target.is_example() && it.target.name == name)
        });
        found.with_context(|| {
            let (owner, folder) = (owners[0], package.manifest_path.with_file_name("examples"));
            let file = show::path(folder.join(format!("{owner}-{role}.rs")).as_ref());
            format!("{owner} has no {role}; write one in {file}")
        })
    }

    /// The target's name, unless it is the package's solution and needs none.
    pub fn variant(&self) -> Option<&'w str> {
        let is_solution = Self::solution(self.package).is_ok_and(|it| it.target == self.target);
        (!is_solution).then_some(&self.target.name)
    }

    /// What it and its bundle are called.
    pub fn name(&self) -> String {
        let package = self.package.name.as_str();
        [package].into_iter().chain(self.variant()).join("-")
    }

    /// The option that selects it, such as `--bin a`.
    pub fn option(&self) -> String {
        format!("{} {}", crate::compile::flag(self.target), self.target.name)
    }

    /// The features without which Cargo does not build it.
    pub fn features(&self) -> &'w [String] {
        &self.target.required_features
    }
}
