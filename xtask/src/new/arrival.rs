//! What is known about a problem that is to get a crate.

use cargo_metadata::Package;
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use serde::Deserialize;

use crate::problem::NamedFiles;
use crate::resolve::Named;
use crate::resolve::contest::{self, Label};
use crate::sites::{Address, letter_in};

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
pub struct Arrival {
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

impl Arrival {
    pub fn address(&self) -> Address {
        Address::parse(self.url.as_deref().unwrap_or_default())
    }

    /// Whether `package` was made for this problem, perhaps from another page or in another
    /// language. An address alone does not tell, since a contest's problems may share one.
    pub fn is_solved_in(&self, package: &Package, has_other_samples: impl Fn() -> bool) -> bool {
        let known = Named::Package(package).label();
        let (ours, theirs) = (
            self.address(),
            Address::parse(known.url.as_deref().unwrap_or_default()),
        );
        let title = self.title().unwrap_or(&package.name);
        let is_same_page = known.url == self.url && (self.url.is_some() || self.title().is_some());
        if !is_same_page && !ours.names_same_problem(&theirs, title) {
            return false;
        }
        match (letter_in(title), known.title.as_deref().and_then(letter_in)) {
            _ if known.title.as_deref() == Some(title) => true,
            _ if self.url.is_none() => false,
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => ours.is_of_one_problem() && (ours.site().is_some() || !has_other_samples()),
        }
    }

    /// The contest as the browser names it, if the URL does not.
    pub fn contest(&self) -> Option<&str> {
        let is_in_url = self.url.as_deref().and_then(contest::in_url).is_some();
        Some(self.group.trim()).filter(|it| !it.is_empty() && !is_in_url)
    }

    /// Takes the first id in the address that no other problem of the same judge has.
    pub fn choose_id(&mut self, packages: &[Package]) {
        let address = self.address();
        let is_rival = |it: &Label| {
            it.url
                .as_ref()
                .is_some_and(|url| Address::parse(url).judge() == address.judge())
        };
        let others = packages.iter().filter(|it| !self.is_solved_in(it, || true));
        let rivals = others.map(|it| Named::Package(it).label()).filter(is_rival);
        let taken: Vec<_> = rivals
            .filter_map(|it| Some(it.id?.to_lowercase()))
            .collect();
        let mut ids = address.ids(self.title().unwrap_or_default());
        let free = ids.find(|id| !taken.contains(&id.to_lowercase()));
        self.facts.id = self.facts.id.take().or(free);
    }

    pub fn title(&self) -> Option<&str> {
        self.facts.title.as_deref()
    }
}
