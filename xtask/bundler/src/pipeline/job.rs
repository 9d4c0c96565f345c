//! What all the attempts at one bundle have in common.

use std::cell::OnceCell;
use std::sync::Once;

use anyhow::Result;
use typed_arena::Arena;

use super::attempt::Reading;
use crate::check::generate::Settings;
use crate::check::reference::Reference;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateGraph};
use crate::model::platforms::Platforms;
use crate::model::program::Program;
use crate::model::progress::{Progress, Report};
use crate::model::request::Options;
use crate::model::sources::Sources;
use crate::read;

pub struct Job<'j> {
    graph: &'j CrateGraph,
    sources: &'j Sources,
    pub options: &'j Options,
    pub report: Report<'j>,
    /// A program outlives the draft that read it, so that the next can use it too.
    programs: Arena<Program<'j>>,
    /// Without debug assertions and with them. No attempt changes what a bundle has to match.
    references: [OnceCell<Result<Reference<'j>, String>>; 2],
    migration_notice: Once,
}

impl<'j> Job<'j> {
    pub fn new(
        graph: &'j CrateGraph,
        sources: &'j Sources,
        options: &'j Options,
        report: Report<'j>,
    ) -> Self {
        Self {
            graph,
            sources,
            options,
            report,
            programs: Arena::new(),
            references: Default::default(),
            migration_notice: Once::new(),
        }
    }

    pub fn read(&self, reading: &Reading) -> Result<&Program<'j>> {
        let Reading {
            edition,
            migrations,
            written_out,
            is_narrowed,
        } = reading;
        let (graph, sources, options) = (self.graph, self.sources, self.options);
        let editions = edition.map_or(options.editions.clone(), |it| vec![it]);
        let mut platforms = Platforms::all(&options.open_cfgs);
        if *is_narrowed {
            platforms = platforms.narrowed(graph[BINARY].invocation.processor());
        }
        let migrate = &|id, to| migrations.of(graph, id, to, &|| self.announce_migration());
        let empty = |edition| {
            let mut program = Program::new(graph, sources, edition, &platforms, self.report);
            program.written_out.clone_from(written_out);
            program
        };
        Ok(self.programs.alloc(read::load(empty, &editions, migrate)?))
    }

    /// The build of the crates of `program` as they were written, or why there is none.
    pub fn reference(
        &self,
        program: &Program,
        has_debug_assertions: bool,
    ) -> Result<&Reference<'j>, &str> {
        let settings = Settings {
            options: self.options,
            has_debug_assertions,
        };
        let build = || match self.options.compare {
            true => Reference::build(program, settings).map_err(|why| format!("{why:#}")),
            false => Err("no comparison was asked for".into()),
        };
        let known = &self.references[usize::from(has_debug_assertions)];
        known.get_or_init(build).as_ref().map_err(String::as_str)
    }

    /// The comments that open a bundle.
    pub fn header(&self, edition: Edition) -> Vec<String> {
        let options = self.options;
        let made_by = format!("Made by `{}` for edition {edition}.", options.command);
        let mut header = vec![options.title.clone(), made_by];
        header.extend((!options.compare).then(|| "Not compared with Cargo's build.".into()));
        header
    }

    /// One line stands for all the crates.
    pub fn announce_migration(&self) {
        let (verb, object) = ("Migrating", "the crates of older editions".into());
        (self.migration_notice).call_once(|| (self.report)(Progress::Step { verb, object }));
    }

    pub fn log(&self, line: String) {
        (self.report)(Progress::Detail(line));
    }
}
