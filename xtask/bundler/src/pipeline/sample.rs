//! Bundling a few lines with the real rustc and without Cargo, for unit tests.

use std::sync::Mutex;

use super::job::Job;
use super::remedies::Remedy;
use super::{conclude, settle};
use crate::model::edition::Edition::{self, E2021, E2024};
use crate::model::progress::Progress;
use crate::model::refusal::Error;
use crate::model::request::Options;
use crate::model::size::Size;
use crate::model::sources::Sources;
use crate::read::sample::graph;

pub struct Sample<'s> {
    crates: Vec<(&'s str, Edition, &'s str)>,
    options: Options,
}

/// A bundle, and what was said on the way to it.
#[derive(Default)]
pub struct Made {
    pub text: String,
    pub remedies: Vec<Remedy>,
    pub notes: Vec<String>,
    pub has_migrated: bool,
}

fn edition(year: u32) -> Edition {
    year.to_string().parse().unwrap()
}

impl<'s> Sample<'s> {
    pub fn app(year: u32, text: &'s str) -> Self {
        let options = Options {
            editions: vec![E2021, E2024],
            judge_editions: vec![E2021, E2024],
            compare: true,
            limit: Size::Bytes(usize::MAX),
            minify: false,
            cfgs: Vec::new(),
            variables: Vec::new(),
            open_cfgs: Vec::new(),
            offers: Vec::new(),
            judge_crates: false,
            title: "app".into(),
            command: "bundle".into(),
        };
        let crates = vec![("app", edition(year), text)];
        Self { crates, options }
    }

    pub fn util(mut self, year: u32, text: &'s str) -> Self {
        self.crates.push(("util", edition(year), text));
        self
    }

    pub fn edition(mut self, year: u32) -> Self {
        self.options.editions = vec![edition(year)];
        self
    }

    pub fn limit(mut self, bytes: usize) -> Self {
        self.options.limit = Size::Bytes(bytes);
        self
    }

    pub fn uncompared(mut self) -> Self {
        self.options.compare = false;
        self
    }

    pub fn bundle(self) -> Made {
        self.make().unwrap_or_else(|error| panic!("{error:#}"))
    }

    pub fn refusal(self) -> String {
        match self.make() {
            Ok(made) => panic!("it was bundled: {}", made.text),
            Err(error) => error.to_string(),
        }
    }

    fn make(self) -> Result<Made, Error> {
        let said = Mutex::new(Made::default());
        let report = |progress| match progress {
            Progress::Detail(line) => println!("{line}"),
            Progress::Note(note) => said.lock().unwrap().notes.push(note),
            Progress::Step { .. } => said.lock().unwrap().has_migrated = true,
            _ => {}
        };
        let (folder, sources) = (tempfile::tempdir().unwrap(), Sources::default());
        let (graph, mut remedies) = (graph(folder.path(), &self.crates), Vec::new());
        let job = Job::new(&graph, &sources, &self.options, &report);
        let text = conclude(settle(&job, &mut remedies)?)?.0.text;
        Ok(Made {
            text,
            remedies,
            ..std::mem::take(&mut said.lock().unwrap())
        })
    }
}

impl Made {
    #[track_caller]
    pub fn needs(self, remedies: &[Remedy]) -> Self {
        assert_eq!(self.remedies, remedies, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn has(self, code: &str) -> Self {
        assert!(self.text.contains(code), "{}", self.text);
        self
    }
}
