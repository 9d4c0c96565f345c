//! What is known about a problem that is to get a crate.

use cargo_metadata::Package;
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use serde::Deserialize;

use crate::metadata::{Metadata, NamedFiles};
use crate::sites::Address;

/// What the command line can say too.
#[derive(clap::Args, Clone, Default)]
pub struct Facts {
    /// The problem's id on its judge [default: NAME]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub id: Option<String>,

    /// The problem's title [default: NAME]
    #[arg(long, allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub title: Option<String>,

    /// The limit on CPU time [default: 2000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    pub time_limit_ms: Option<u32>,

    /// The limit on memory [default: 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    pub memory_limit_mb: Option<u32>,
}

#[derive(Default)]
pub struct Problem {
    pub facts: Facts,
    pub url: Option<String>,
    /// The judge and the contest, in words.
    pub group: String,
    pub is_interactive: bool,
    pub files: NamedFiles,
    pub samples: Vec<Sample>,
    /// What was left out or replaced, to be said once the crate is made.
    pub warnings: Vec<String>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Problem {
    pub fn address(&self) -> Address {
        Address::parse(self.url.as_deref().unwrap_or_default())
    }

    /// Whether `package` was made for this problem, perhaps from another of its pages.
    /// An address alone does not tell, since a contest's problems may share one.
    pub fn is_solved_in(&self, package: &Package) -> bool {
        let title = self.title().unwrap_or(&package.name);
        let url = Metadata::url(package);
        let other = Address::parse(url.as_deref().unwrap_or_default());
        Metadata::title(package).as_deref() == Some(title)
            && (url == self.url && (url.is_some() || self.title().is_some())
                || self.address().names_same_problem(&other, title))
    }

    /// Takes the first id in the address that no other problem of the same judge has.
    pub fn choose_id(&mut self, packages: &[Package]) {
        let address = self.address();
        let is_rival = |package: &&Package| {
            let url = Metadata::url(package);
            url.is_some_and(|url| Address::parse(&url).judge() == address.judge())
                && !self.is_solved_in(package)
        };
        let taken = packages.iter().filter(is_rival).filter_map(Metadata::id);
        let taken: Vec<_> = taken.map(|id| id.to_lowercase()).collect();
        let mut ids = address.ids(self.title().unwrap_or_default());
        let free = ids.find(|id| !taken.contains(&id.to_lowercase()));
        self.facts.id = self.facts.id.take().or(free);
    }

    pub fn title(&self) -> Option<&str> {
        self.facts.title.as_deref()
    }
}
