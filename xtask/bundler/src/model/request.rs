//! What to bundle, and how.

use std::path::PathBuf;
use std::process::Command;

use cargo_metadata::PackageId;
use cargo_metadata::semver::Version;

use super::edition::Edition;
use super::size::Size;

/// A program of a Cargo workspace.
#[derive(Clone, Debug)]
pub struct Target {
    /// The workspace's root, which decides the toolchain and Cargo's configuration.
    pub workspace: PathBuf,
    /// Where the bundler may keep its builds between runs.
    pub cache: PathBuf,
    /// The package's id, as `cargo metadata` gives it.
    pub package: PackageId,
    /// The package's `Cargo.toml`.
    pub manifest: PathBuf,
    /// Whether it is a binary or an example.
    pub kind: TargetKind,
    /// Its name among those of that kind.
    pub name: String,
    /// The features to turn on besides the default ones.
    pub features: Vec<String>,
}

/// The kinds of Cargo target that have a `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    /// What `--bin` selects.
    Binary,
    /// What `--example` selects.
    Example,
}

/// What the judge accepts, and how the bundle introduces itself.
#[derive(Clone, Debug)]
pub struct Options {
    /// The editions to choose from; there has to be one.
    pub editions: Vec<Edition>,
    /// Those that the judge has, or all if the judge is not known. Advice names no other.
    pub judge_editions: Vec<Edition>,
    /// Whether to compare the bundle's code with Cargo's build.
    pub compare: bool,
    /// The most that the bundle may take.
    pub limit: Size,
    /// Whether to minify a bundle that would fit anyway.
    pub minify: bool,
    /// The cfgs that the judge sets.
    pub cfgs: Vec<String>,
    /// The environment variables that the judge compiles with, and their values.
    pub variables: Vec<(String, String)>,
    /// The cfgs that any judge sets, whose tests stay in a bundle.
    pub open_cfgs: Vec<String>,
    /// What the judge supplies; if the judge is not known, what each one does, for advice.
    pub offers: Vec<Offer>,
    /// Whether to leave out the crates of the first offer.
    pub judge_crates: bool,
    /// The first line of the header.
    pub title: String,
    /// The command that the header says makes this bundle again.
    pub command: String,
}

impl Options {
    /// Gives `rustc` the judge's cfgs.
    pub(crate) fn set_for(&self, rustc: &mut Command) {
        rustc.args(self.cfgs.iter().flat_map(|cfg| ["--cfg", cfg]));
    }

    /// Gives `rustc` the variables `names` as the judge has them, whatever this machine has.
    pub(crate) fn answer<'n>(&self, names: impl Iterator<Item = &'n String>, rustc: &mut Command) {
        for name in names {
            match self.variables.iter().find(|(set, _)| set == name) {
                Some((_, value)) => rustc.env(name, value),
                None => rustc.env_remove(name),
            };
        }
    }

    /// The advice to bundle for `edition`, unless the judge lacks it or the bundler has tried it.
    pub(crate) fn suggest(&self, edition: Edition) -> Option<String> {
        (self.judge_editions.contains(&edition) && !self.editions.contains(&edition))
            .then(|| format!("bundle with `--edition {edition}`, if the judge has it"))
    }
}

/// The crates that a judge lets a solution use.
#[derive(Clone, Debug)]
pub struct Offer {
    /// Such as `atcoder`.
    pub judge: &'static str,
    /// It may have none.
    pub crates: &'static [JudgeCrate],
}

/// A package from crates.io, as a judge has it.
#[derive(Debug)]
pub struct JudgeCrate {
    /// The package's name.
    pub name: &'static str,
    /// A whole version, or the start that all the judge's versions share.
    pub version: &'static str,
    /// What the judge turns on besides the default ones.
    pub features: &'static [&'static str],
}

impl JudgeCrate {
    /// Whether Cargo would take the two for releases of one crate: equal up to the first non-zero.
    pub(crate) fn is_compatible_with(&self, version: &str) -> bool {
        let decisive = self.version.split('.').take_while(|it| *it == "0").count() + 1;
        let [theirs, ours] = [self.version, version].map(|it| it.split('.').take(decisive));
        Version::parse(version).is_ok_and(|it| it.pre.is_empty()) && theirs.eq(ours)
    }
}

#[cfg(test)]
mod tests {
    use super::JudgeCrate;

    #[test]
    fn versions_are_compatible_up_to_their_first_non_zero() {
        for (version, ours, expected) in [
            ("1.11.2", "1.0.0", true),
            ("1.11.2", "11.0.0", false),
            ("1.11.2", "1.12.0-beta", false),
            ("0.9.2", "0.9.5", true),
            ("0.9.2", "0.10.0", false),
            ("0.8", "0.8.5", true),
            ("0.0.1", "0.0.2", false),
        ] {
            let theirs = JudgeCrate {
                name: "rand",
                version,
                features: &[],
            };
            assert_eq!(
                theirs.is_compatible_with(ours),
                expected,
                "{version} {ours}"
            );
        }
    }
}
