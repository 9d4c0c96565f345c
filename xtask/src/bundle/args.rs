//! The options of `cargo xtask bundle`.

use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::{Package, Target};
use itertools::Itertools;

use crate::bundle::edition::Edition;
use crate::bundle::judges::{self, DEFAULT_LIMIT, Limit, Site};
use crate::compile;
use crate::misuse::Misuse;
use crate::workspace::Workspace;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Package names or judge ids [default: all problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Bundle this binary of the package
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,

    /// Bundle this example of the package
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,

    /// Take the edition, size limit and compiler version from this row of `cargo xtask judges`
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// The edition that the judge compiles with [default: the newest among the crates, at least 2021]
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,

    /// Minify above this size, and fail if that is not enough [default: 65536]
    #[arg(long, value_name = "BYTES")]
    max_size: Option<usize>,

    /// Minify even below the size limit
    #[arg(long)]
    pub minify: bool,

    /// Check the bundle with this compiler
    #[arg(long, value_name = "PATH", conflicts_with = "no_check")]
    pub rustc: Option<PathBuf>,

    /// Do not compile the bundle or run it on the test cases
    #[arg(long)]
    pub no_check: bool,

    /// Print the bundle instead of writing a file
    #[arg(long, conflicts_with = "out_dir")]
    pub stdout: bool,

    /// Write to this folder [default: target/bundle]
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,

    /// Also copy the bundle to the clipboard
    #[arg(long)]
    pub copy: bool,
}

/// A binary or example to bundle.
#[derive(Clone, Copy)]
pub struct Subject<'w> {
    pub package: &'w Package,
    pub target: &'w Target,
}

impl Subject<'_> {
    /// The target's name, unless it is the package's solution and needs none.
    pub fn variant(&self) -> Option<&str> {
        let is_solution = compile::solution(self.package).is_ok_and(|bin| bin == self.target);
        (!is_solution).then_some(&self.target.name)
    }

    /// What its bundle is called.
    pub fn name(&self) -> String {
        [self.package.name.as_str()]
            .into_iter()
            .chain(self.variant())
            .join("-")
    }
}

impl Args {
    pub fn subjects<'w>(&self, workspace: &'w Workspace) -> Result<Vec<Subject<'w>>> {
        let subjects = match (&self.bin, &self.example) {
            (Some(name), _) => self.named(workspace, "binary", name, Target::is_bin)?,
            (_, Some(name)) => self.named(workspace, "example", name, Target::is_example)?,
            _ => workspace
                .select(&self.problems)?
                .into_iter()
                .map(solution)
                .try_collect()?,
        };
        if subjects.len() > 1 && (self.stdout || self.copy) {
            let flag = if self.stdout { "--stdout" } else { "--copy" };
            let names = subjects
                .iter()
                .map(|subject| &subject.package.name)
                .join(", ");
            return Err(Misuse(format!("{flag} takes one problem; name one of {names}")).into());
        }
        Ok(subjects)
    }

    fn named<'w>(
        &self,
        workspace: &'w Workspace,
        kind: &str,
        name: &str,
        is_of_kind: fn(&Target) -> bool,
    ) -> Result<Vec<Subject<'w>>> {
        let packages = match self.problems[..] {
            [] => workspace.packages().collect(),
            _ => workspace.select(&self.problems)?,
        };
        let all = packages.into_iter().flat_map(|package| {
            let targets = package.targets.iter().filter(|target| is_of_kind(target));
            targets.map(move |target| Subject { package, target })
        });
        let (found, others): (Vec<_>, Vec<_>) =
            all.partition(|subject| subject.target.name == name);
        if found.is_empty() {
            let known = others.iter().map(|subject| subject.target.name.clone());
            return Err(Misuse::unknown(kind, name, known).into());
        }
        Ok(found)
    }

    pub fn site(&self) -> Result<Option<&'static Site>, Misuse> {
        self.judge.as_deref().map(judges::find).transpose()
    }

    /// The editions that the bundle may be in.
    pub fn editions(&self) -> Result<&[Edition], Misuse> {
        Ok(match (&self.edition, self.site()?) {
            (Some(edition), _) => std::slice::from_ref(edition),
            (None, Some(site)) => site.editions,
            (None, None) => &[Edition::E2021, Edition::E2024],
        })
    }

    pub fn limit(&self) -> Result<Limit, Misuse> {
        let of_site = self.site()?.map(|site| site.limit);
        Ok(self
            .max_size
            .map(Limit::Bytes)
            .or(of_site)
            .unwrap_or(DEFAULT_LIMIT))
    }

    /// The command that makes the same bundle of `subject` again.
    pub fn command(&self, subject: Subject) -> String {
        let flag = compile::flag(subject.target);
        let options = [
            subject.variant().map(|name| format!("{flag} {name}")),
            self.site()
                .ok()
                .flatten()
                .map(|site| format!("--judge {}", site.name)),
            self.edition.map(|edition| format!("--edition {edition}")),
            self.max_size.map(|size| format!("--max-size {size}")),
            self.minify.then(|| "--minify".into()),
        ];
        let command = format!("cargo xtask bundle {}", subject.package.name);
        [command]
            .into_iter()
            .chain(options.into_iter().flatten())
            .join(" ")
    }
}

fn solution(package: &Package) -> Result<Subject<'_>, Misuse> {
    let target = compile::solution(package).map_err(|error| {
        let programs = package
            .targets
            .iter()
            .filter(|t| t.is_bin() || t.is_example());
        match programs
            .map(|target| format!("{} {}", compile::flag(target), target.name))
            .join(", ")
        {
            choices if choices.is_empty() => Misuse(error.to_string()),
            choices => Misuse(format!("{error}\n  help: choose with {choices}")),
        }
    })?;
    Ok(Subject { package, target })
}
