//! The binary or example that a command works on.

mod letter;
mod pick;

use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use itertools::Itertools;

pub use self::pick::{Named, Pick};
use crate::compete;
use crate::metadata::Metadata;
use crate::misuse::Misuse;
use crate::show;

/// A binary or an example of a package.
#[derive(Clone, Copy)]
pub struct Subject<'w> {
    pub package: &'w Package,
    pub target: &'w Target,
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

    /// Each binary that is no helper, and each example that cargo-compete has a problem for.
    pub fn contestants(package: &'w Package) -> Vec<Self> {
        let helpers = Metadata::helpers(package);
        let is_helper = |it: &Self| helpers.iter().any(|line| line.program == it.target.name);
        let competes = |it: &Self| it.alias().is_some() || it.target.is_bin() && !is_helper(it);
        Self::all_of(package)
            .filter(competes)
            .sorted_by_key(|it| &it.target.name)
            .collect()
    }

    /// The example `PACKAGE-ROLE`; the examples of a workspace share one namespace.
    pub fn helper(package: &'w Package, role: &str) -> Result<Self> {
        Self::example_of(package, &[&package.name], role)
    }

    /// The example `PACKAGE-TARGET-ROLE`, else `TARGET-ROLE` or `ALIAS-ROLE`, else the whole package's.
    pub fn own_helper(&self, role: &str) -> Result<Self> {
        let target = self.target.name.as_str();
        let alias = self.alias().unwrap_or(target);
        let owners = [
            &self.name(),
            &self.file_stem(),
            target,
            alias,
            self.package.name.as_str(),
        ];
        Self::example_of(self.package, &owners, role)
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

    /// Its short name in a package of cargo-compete's.
    pub fn alias(&self) -> Option<&'w str> {
        Some(compete::Entry::of(*self)?.alias)
    }

    /// What its bundle's file is called.
    pub fn file_stem(&self) -> String {
        let package = self.package.name.as_str();
        [package].into_iter().chain(self.variant()).join("-")
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let package = self.package.name.as_str();
        let own = self.variant().map(|name| self.alias().unwrap_or(name));
        [package].into_iter().chain(own).join("-")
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
