//! What to bundle, and how.

use std::path::PathBuf;

use cargo_metadata::PackageId;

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
    /// The variables that any judge sets, whose `option_env!` stays in a bundle.
    pub open_variables: Vec<String>,
    /// The first line of the header.
    pub title: String,
    /// The command that the header says makes this bundle again.
    pub command: String,
}
