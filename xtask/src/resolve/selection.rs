//! Which packages and programs a whole command line means.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::here::{broken_at, current, problems};
use super::names::choose;
use super::{Named, Overrides, Subject};
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::Workspace;

/// The options that choose among a package's programs.
#[derive(clap::Args, Clone, Default)]
pub struct Selection {
    /// Take this binary of the package
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,

    /// Take this example of the package
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,

    /// Build it with these Cargo features
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub features: Vec<String>,
}

/// The arguments of a command that takes one problem.
#[derive(clap::Args)]
pub struct Choice {
    /// A name, id, letter, path or URL [default: this folder's problem]
    pub problem: Option<String>,

    #[command(flatten)]
    pub selection: Selection,
}

impl Selection {
    /// What `names` stand for; with none, the current folder's problem, or else every problem.
    pub fn among<'w>(&self, workspace: &'w Workspace, names: &[String]) -> Result<Vec<Named<'w>>> {
        let named = names.iter().map(|it| Named::find(workspace, it));
        let mut named = named.process_results(|it| it.unique_by(Named::name).collect_vec())?;
        let at_hand = current(workspace).filter(|_| names.is_empty());
        if let Some(broken) = broken_at(workspace, ".").filter(|_| names.is_empty()) {
            bail!("{broken}");
        }
        let Some(name) = self.program() else {
            if names.is_empty() {
                let packages = at_hand.map_or_else(|| problems(workspace), |it| vec![it]);
                named.extend(packages.into_iter().map(Named::Package));
            }
            let advice = format!("`{} new NAME` makes one", show::xtask());
            ensure!(
                !named.is_empty(),
                "no package of this workspace has a binary; {advice}"
            );
            return Ok(named);
        };

        let mut packages = workspace.packages.iter().collect_vec();
        packages.retain(|it| names.is_empty() || named.iter().any(|own| own.package().id == it.id));
        let all = packages.into_iter().flat_map(Subject::all_of);
        let all = all.filter(|it| it.target.is_bin() == self.bin.is_some());
        let (mut found, others): (Vec<_>, Vec<_>) =
            all.partition(|it| it.short_names().contains(&name));
        let kind = self.bin.as_ref().map_or("example", |_| "binary");
        let others = others.iter().map(|it| it.target.name.clone());
        ensure!(!found.is_empty(), Misuse::unknown(kind, name, others));
        if let Some(&own) = found.iter().find(|it| Some(it.package) == at_hand) {
            found = vec![own];
        }
        Ok(found.into_iter().map(Named::Program).collect())
    }

    /// If `names` stand for every problem, the folders of those that Cargo cannot read.
    pub fn missed(&self, workspace: &Workspace, names: &[String]) -> Vec<String> {
        let broken = workspace.broken.iter();
        let missed = broken.filter(|it| it.has_manifest() && self.means_all(workspace, names));
        missed.map(|it| show::path(&it.folder)).collect()
    }

    pub fn overrides(&self) -> Overrides<'_> {
        Overrides {
            features: &self.features,
            ..Overrides::default()
        }
    }

    fn means_all(&self, workspace: &Workspace, names: &[String]) -> bool {
        let is_outside = || current(workspace).is_none() && broken_at(workspace, ".").is_none();
        names.is_empty() && self.program().is_none() && is_outside()
    }

    fn program(&self) -> Option<&str> {
        self.bin.as_deref().or(self.example.as_deref())
    }
}

impl Choice {
    /// The one program that the name, or else the current folder, stands for.
    pub fn subject<'w>(&self, workspace: &'w Workspace) -> Result<Subject<'w>> {
        let Self {
            problem: name,
            selection,
        } = self;
        let advice = Misuse("name the problem, or go to its folder".into());
        ensure!(!selection.means_all(workspace, name.as_slice()), advice);
        let package = match selection.among(workspace, name.as_slice())?[..] {
            [Named::Program(subject)] => return Ok(subject),
            [Named::Package(package)] => package,
            ref several => bail!(choose("several packages have that program", several)),
        };
        let (name, contestants) = (&package.name, Subject::contestants(package));
        let options = contestants.iter().map(Subject::option).join(", ");
        match (Subject::solution(package), &contestants[..]) {
            (Ok(subject), _) | (_, &[subject]) => Ok(subject),
            (_, []) => bail!("{name} has no binary"),
            _ if super::is_library(package) => bail!("{name} has no binary; choose with {options}"),
            _ => bail!("{name} has several binaries; choose with {options}"),
        }
    }
}
