//! The machines that a bundle has to work on, and what only their compilers know.

use cfg_expr::TargetPredicate;
use cfg_expr::targets::{TargetInfo, get_builtin_target_by_triple};
use itertools::Itertools;

/// What judges and their users run.
const TRIPLES: &[&str] = &[
    "aarch64-apple-darwin",
    "aarch64-pc-windows-msvc",
    "aarch64-unknown-linux-gnu",
    "aarch64-unknown-linux-musl",
    "i686-pc-windows-gnu",
    "i686-pc-windows-msvc",
    "i686-unknown-linux-gnu",
    "i686-unknown-linux-musl",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
    "x86_64-unknown-linux-musl",
];

/// The cfgs that describe a compiler's target or flags, besides those named `target_…`.
const COMPILER_CFGS: &[&str] = &[
    "debug_assertions",
    "overflow_checks",
    "panic",
    "unix",
    "windows",
];

/// Where a bundle may be compiled. A cfg that is the same on all of them is settled.
#[derive(Clone)]
pub struct Platforms {
    targets: Vec<&'static TargetInfo>,
    /// The values of `target_arch` that are left, if they have been narrowed.
    pub only_processors: Option<Vec<&'static str>>,
    /// The cfgs that some judge sets.
    cfgs: Vec<String>,
}

impl Platforms {
    /// Linux, Windows and macOS on x86-64, x86 and AArch64, at judges that may set these.
    pub fn all(cfgs: &[String]) -> Self {
        let target = |triple: &&str| get_builtin_target_by_triple(triple).expect("a known target");
        Self {
            targets: TRIPLES.iter().map(target).collect(),
            only_processors: None,
            cfgs: cfgs.to_vec(),
        }
    }

    /// Only those with the processor of most judges, or the user's `own`.
    pub fn narrowed(mut self, own: &'static str) -> Self {
        let processors = ["x86_64", own].into_iter().unique().collect_vec();
        (self.targets).retain(|target| processors.contains(&target.arch.as_str()));
        self.only_processors = Some(processors);
        self
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }

    /// Whether `predicate` holds, for each of them in turn.
    pub fn matches(&self, predicate: &TargetPredicate) -> Vec<bool> {
        let targets = self.targets.iter();
        targets.map(|&target| predicate.matches(target)).collect()
    }

    /// Whether each of them in turn has the processor feature `name`, where no flag decides that.
    pub fn have_feature(&self, name: &str) -> Vec<Option<bool>> {
        let has = |target: &&TargetInfo| match (name, target.arch.as_str()) {
            ("sse" | "sse2", processor) => Some(processor != "aarch64"),
            ("neon", processor) => Some(processor == "aarch64"),
            _ => None,
        };
        self.targets.iter().map(has).collect()
    }

    /// Whether the cfg `name` comes from the compiler or the judge, and not from a crate's build.
    pub fn decides(&self, name: &str) -> bool {
        name.starts_with("target_")
            || COMPILER_CFGS.contains(&name)
            || self.cfgs.iter().any(|set| set == name)
    }
}
