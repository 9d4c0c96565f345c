//! The options of `cargo xtask bundle`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bundler::{Edition, Offer, Options, Size};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::{Itertools, chain};

use super::verify::Header;
use crate::misuse::Misuse;
use crate::problem::Problem;
use crate::resolve::{self, Named, Overrides, Selection, Subject};
use crate::sites::{self, DEFAULT_LIMIT, SITES, Site};
use crate::workspace::Workspace;

const EDITIONS: &[Edition] = &[Edition::E2021, Edition::E2024];

#[derive(clap::Args, Clone, Default)]
pub struct Args {
    /// Names, ids, letters, paths or URLs [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,

    #[command(flatten)]
    pub selection: Selection,

    /// Take the edition, size limit and compiler version from this judge, as `judges` lists it
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,

    /// Leave out the crates that the judge supplies; `judges NAME` lists them
    #[arg(long)]
    judge_crates: bool,

    /// The edition that the judge compiles with [default: the newest among the crates, at least 2021]
    #[arg(long, value_name = "YEAR", value_parser = edition_parser())]
    edition: Option<Edition>,

    /// Minify above this size, and fail if that is not enough [default: 65536]
    #[arg(long, value_name = "BYTES")]
    max_size: Option<usize>,

    /// Minify even below the size limit
    #[arg(long)]
    minify: bool,

    /// Check the bundle with this compiler
    #[arg(long, value_name = "PATH", conflicts_with = "no_check")]
    pub rustc: Option<PathBuf>,

    /// Judge the bundle on the cases in DIR/PACKAGE, or else in DIR [default: testdata/PACKAGE]
    #[arg(long, value_name = "DIR", value_parser = resolve::existing_folder, conflicts_with_all = ["no_check", "verify"])]
    pub cases: Option<PathBuf>,

    /// Do not compile the bundle as the judge would, or run it on the test cases
    #[arg(long)]
    pub no_check: bool,

    /// Keep whatever is named, and do not compare the bundle's code with Cargo's build
    #[arg(long)]
    no_compare: bool,

    /// Print the bundle instead of writing a file
    #[arg(long, conflicts_with = "out_dir")]
    pub stdout: bool,

    /// Write to this folder [default: target/bundle]
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,

    /// Also copy the bundle to the clipboard
    #[arg(long)]
    pub copy: bool,

    /// Print each try at a bundle, what was wrong with it, and the remedy
    #[arg(long)]
    pub verbose: bool,

    /// Write nothing, and tell whether this saved or edited bundle is still the same program
    #[arg(long, value_name = "FILE", conflicts_with_all = ["copy", "max_size", "minify", "no_check", "no_compare", "out_dir", "rustc", "stdout"])]
    pub verify: Option<PathBuf>,
}

impl Args {
    pub fn subjects<'w>(&self, workspace: &'w Workspace) -> Result<Vec<Subject<'w>>> {
        let named = self.selection.among(workspace, &self.problems)?.into_iter();
        // A library's examples are bundled only by name.
        let is_all = self.problems.is_empty() && named.len() > 1;
        let named = named
            .filter(|it| !(is_all && matches!(it, Named::Package(it) if resolve::is_library(it))));
        let subjects: Vec<_> = named.map(Named::solutions).flatten_ok().try_collect()?;
        let for_one = [
            ("--stdout", self.stdout),
            ("--copy", self.copy),
            ("--verify", self.verify.is_some()),
        ];
        if let (2.., Some((flag, _))) = (subjects.len(), for_one.iter().find(|(_, is_set)| *is_set))
        {
            let names = subjects.iter().map(Subject::name).join(", ");
            return Err(Misuse(format!("{flag} takes one problem; name one of {names}")).into());
        }
        Ok(subjects)
    }

    /// The problem, for the judge and on the cases that these options choose.
    pub fn problem(&self, workspace: &Workspace, subject: Subject) -> Result<Problem> {
        let overrides = Overrides {
            site: self.site()?,
            cases: self.cases.as_deref(),
            needs_site: true,
            ..self.selection.overrides()
        };
        let problem = resolve::problem(workspace, subject, &overrides)?;
        let advice = format!(
            "--judge-crates needs a judge: pass --judge, or give {} a `site`",
            problem.name
        );
        ensure!(!self.judge_crates || problem.site.is_some(), Misuse(advice));
        Ok(problem)
    }

    /// These options, with those of a bundle's `header` where they leave a choice.
    pub fn as_stated_in(&self, header: Header) -> Self {
        let after = |option: &str| {
            let mut words = header.command.iter().skip_while(|&&word| word != option);
            words.nth(1).map(|&it| it.to_owned())
        };
        let mut selection = self.selection.clone();
        selection.features.extend(after("--features"));
        Self {
            selection,
            judge: self.judge.clone().or(after("--judge")),
            judge_crates: self.judge_crates || header.command.contains(&"--judge-crates"),
            no_compare: header.command.contains(&"--no-compare"),
            edition: self.edition.or(header.edition),
            ..self.clone()
        }
    }

    pub fn site(&self) -> Result<Option<&'static Site>, Misuse> {
        self.judge.as_deref().map(sites::find).transpose()
    }

    /// What to warn of, if `--edition` names one that the judge lacks.
    pub fn missing_edition(&self, problem: &Problem) -> Option<String> {
        let (edition, site) = (self.edition?, problem.site?);
        let (name, editions) = (site.name, site.editions.iter().join(" or "));
        (!site.editions.contains(&edition))
            .then(|| format!("{name} compiles as edition {editions}, and this bundle is only checked as {edition}"))
    }

    /// What the bundler needs to know of these options.
    pub fn options(&self, problem: &Problem) -> Options {
        let site = problem.site;
        let limit = self.max_size.map(Size::Bytes).or(site.map(Site::limit));
        Options {
            editions: match (self.edition, site) {
                (Some(edition), _) => vec![edition],
                (None, Some(site)) => site.editions.to_vec(),
                (None, None) => EDITIONS.to_vec(),
            },
            judge_editions: site.map_or(EDITIONS, |site| site.editions).to_vec(),
            compare: !self.no_compare,
            limit: limit.unwrap_or(DEFAULT_LIMIT),
            minify: self.minify,
            cfgs: site
                .iter()
                .flat_map(|site| site.cfgs)
                .map(|&cfg| cfg.into())
                .collect(),
            variables: (site.iter().flat_map(|site| site.variables))
                .map(|&name| (name.into(), "1".into()))
                .collect(),
            open_cfgs: (SITES.iter().flat_map(|site| site.cfgs))
                .map(|&cfg| cfg.into())
                .collect(),
            offers: (site.map_or(SITES, std::slice::from_ref).iter())
                .map(|site| Offer {
                    judge: site.name,
                    crates: site.crates,
                })
                .collect(),
            judge_crates: self.leaves_out_crates(problem),
            title: problem.heading.clone(),
            command: self.command(problem),
        }
    }

    fn leaves_out_crates(&self, problem: &Problem) -> bool {
        // The problem may be meant for another judge, or for none.
        self.judge_crates || problem.judge_crates && problem.site.is_some_and(Site::supplies_crates)
    }

    /// The command that makes the same bundle again.
    fn command(&self, problem: &Problem) -> String {
        let options = [
            problem.site.map(|site| format!("--judge {}", site.name)),
            self.leaves_out_crates(problem)
                .then(|| "--judge-crates".into()),
            self.edition.map(|edition| format!("--edition {edition}")),
            self.max_size.map(|size| format!("--max-size {size}")),
            self.minify.then(|| "--minify".into()),
            self.no_compare.then(|| "--no-compare".into()),
        ];
        let command = format!("{} bundle {}", crate::show::xtask(), problem.selector);
        chain([command], options.into_iter().flatten()).join(" ")
    }
}

fn edition_parser() -> impl TypedValueParser<Value = Edition> {
    PossibleValuesParser::new(EDITIONS.iter().map(|it| it.year()))
        .try_map(|year| year.parse::<Edition>())
}
