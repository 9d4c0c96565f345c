//! What all the attempts at one bundle have in common.

use std::slice;
use std::sync::Once;

use anyhow::Result;
use typed_arena::Arena;

use super::attempt::{Attempt, Shrinking};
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
            migration_notice: Once::new(),
        }
    }

    /// The program for `attempt`, or else as written and in the edition that suits its crates best.
    pub fn read(&self, attempt: Option<&Attempt>) -> Result<&Program<'j>> {
        let (graph, sources, options) = (self.graph, self.sources, self.options);
        let editions = attempt.map_or(&options.editions[..], |it| slice::from_ref(&it.edition));
        let rewrites = attempt.map(|it| it.rewrites.clone()).unwrap_or_default();
        let mut platforms = Platforms::all(&options.open_cfgs);
        if attempt.is_some_and(|it| it.shrinking >= Shrinking::Narrowed) {
            platforms = platforms.narrowed(graph[BINARY].invocation.processor());
        }
        let migrate = &|id, to| rewrites.migration(graph, id, to, &|| self.announce_migration());
        let empty = |edition| Program::new(graph, sources, edition, &platforms, self.report);
        let program = read::load(empty, editions, migrate)?;
        Ok(self.programs.alloc(program))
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
