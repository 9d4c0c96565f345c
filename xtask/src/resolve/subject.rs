//! A package's binaries and examples, and the names that they go by.

use cargo_metadata::{Package, Target};
use itertools::{Itertools, chain};

use super::compete;
use super::metadata::{self, Metadata};
use crate::misuse::Misuse;
use crate::problem;

/// A binary or an example, before its settings are read.
#[derive(Clone, Copy)]
pub struct Subject<'w> {
    pub package: &'w Package,
    pub target: &'w Target,
}

impl<'w> Subject<'w> {
    pub fn all_of(package: &'w Package) -> impl Iterator<Item = Self> {
        let targets = package.targets.iter();
        let programs = targets.filter(|target| target.is_bin() || target.is_example());
        programs.map(move |target| Self { package, target })
    }

    /// The binary that `cargo run` would pick, or else the one named after the package.
    fn main_binary(package: &'w Package) -> Option<Self> {
        let bins = || Self::all_of(package).filter(|it| it.target.is_bin());
        let wanted = package.default_run.as_deref().unwrap_or(&package.name);
        let named = bins().find(|it| it.target.name == wanted);
        named.or_else(|| bins().exactly_one().ok())
    }

    /// The same, or advice on what to choose instead.
    pub fn solution(package: &'w Package) -> Result<Self, Misuse> {
        Self::main_binary(package).ok_or_else(|| {
            let fault = match package.targets.iter().any(Target::is_bin) {
                true => "several binaries; name the solution with `default-run` in its manifest",
                false => "no binary",
            };
            let options = Self::all_of(package).map(|it| it.option()).join(", ");
            let help = (!options.is_empty()).then(|| format!("\n  help: choose with {options}"));
            let (name, help) = (&package.name, help.unwrap_or_default());
            Misuse(format!("{name} has {fault}{help}"))
        })
    }

    /// The programs that solve problems: the binaries, or else a library's examples, but for the
    /// helpers among them; and whatever cargo-compete has a problem for.
    pub fn contestants(package: &'w Package) -> Vec<Self> {
        let (helpers, is_library) = (Self::helpers(package), is_library(package));
        let mut all = Self::all_of(package).collect_vec();
        all.retain(|it| {
            it.alias().is_some()
                || (it.target.is_bin() || is_library) && !helpers.contains(&it.target.name)
        });
        all.sort_by_key(|it| &it.target.name);
        all
    }

    /// The programs that the metadata names as helpers, and the examples that are called as such.
    pub fn helpers(package: &Package) -> Vec<String> {
        let roles = [
            "-checker",
            "-generator",
            "-interactor",
            "-reference",
            "-workloads",
        ];
        let examples = package.targets.iter().filter(|it| it.is_example());
        let called = examples.filter(|it| roles.iter().any(|role| it.name.ends_with(role)));
        let named = Subject::all_of(package).flat_map(|it| it.metadata().helpers());
        named.chain(called.map(|it| it.name.clone())).collect()
    }

    /// Its own table of keys, without the package's.
    pub fn own_metadata(&self) -> Metadata<'w> {
        Metadata::of_program(self.package, self.kind(), &self.short_names())
    }

    pub fn metadata(&self) -> Metadata<'w> {
        self.own_metadata().or(Metadata::of(self.package))
    }

    /// `bin` or `example`.
    pub fn kind(&self) -> &'static str {
        if self.target.is_bin() {
            "bin"
        } else {
            "example"
        }
    }

    /// The target's name, unless it is the package's solution and needs none.
    pub fn variant(&self) -> Option<&'w str> {
        let is_solution =
            Self::main_binary(self.package).is_some_and(|it| it.target == self.target);
        (!is_solution).then_some(&self.target.name)
    }

    /// Its short name in a package of cargo-compete's.
    pub fn alias(&self) -> Option<&'w str> {
        Some(compete::Entry::of(self.package, self.target)?.alias)
    }

    /// What it is called within its package: its alias if it has one, and the target's name.
    pub fn short_names(&self) -> Vec<&'w str> {
        chain(self.alias(), [&*self.target.name]).dedup().collect()
    }

    /// Its own problem's URL, as opposed to the package's.
    pub fn url(&self) -> Option<String> {
        let entry = compete::Entry::of(self.package, self.target);
        let stated = self.own_metadata().text(metadata::URL);
        stated.or_else(|| Some(entry?.url?.into()))
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let own = self.variant().map(|_| self.short_names()[0]);
        chain([self.package.name.as_str()], own).join("-")
    }

    /// The option that selects it, such as `--bin a`.
    pub fn option(&self) -> String {
        self.to_build().option().join(" ")
    }

    pub fn to_build(self) -> problem::Target {
        problem::Target::new(self.package, self.target)
    }
}

/// Whether the package's problems are its examples, as it has no binary.
pub fn is_library(package: &Package) -> bool {
    let has = |kind: fn(&Target) -> bool| package.targets.iter().any(kind);
    has(Target::is_example) && !has(Target::is_bin)
}
