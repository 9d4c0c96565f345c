//! Everything that depends on how and where a crate is built.
//!
//! Features, build-script cfgs, `env!` and `include!` are settled here, on tokens, so that macro
//! bodies and arguments are covered. Code that is switched off is marked `#[cfg(any())]`, and
//! [`strip`] then removes it from the syntax tree.

mod builtins;
mod docs;
mod pass;
pub mod predicate;
pub mod strip;
mod switched_off;

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};

pub use self::builtins::BUILTINS;
use self::predicate::Options;
use crate::model::edition::Migration;
use crate::model::graph::{Crate, CrateId};
use crate::model::program::Program;
use crate::model::sources::Sources;
use crate::model::tokens::Tokens;

/// One crate's build, ready to be applied to its tokens.
pub struct Build<'a> {
    id: CrateId,
    krate: &'a Crate,
    hidden_builtins: &'a RefCell<HashSet<(CrateId, String)>>,
    sources: &'a Sources,
    options: Options<'a>,
    migration: &'a Migration,
}

impl<'a> Build<'a> {
    pub fn of(program: &'a Program, id: CrateId) -> Self {
        let krate = &program.graph[id];
        Self {
            id,
            krate,
            hidden_builtins: &program.hidden_builtins,
            sources: program.sources,
            options: Options {
                set: &krate.cfgs,
                platforms: &program.platforms,
            },
            migration: &program.crates[&id].migration,
        }
    }

    /// The tokens of one of the crate's files, in the bundle's edition and configured.
    pub fn read(&self, file: &Path) -> Result<TokenStream> {
        let tokens = self.sources.lex_file(file, &self.migration.read(file)?)?;
        Ok(self.configure(tokens, file).tokens)
    }
}

pub struct Configured {
    pub tokens: TokenStream,
    /// Whether the original would have meant something else inside a bundle.
    pub depends_on_build: bool,
    /// Whether it switches off a test, a module or the like.
    pub has_dead_code: bool,
}

/// The arguments of the `cfg`, `cfg!` or `cfg_attr` at `at`.
pub fn cfg_arguments(tokens: &[TokenTree], at: usize) -> Option<&Group> {
    let arguments = at + 1 + usize::from(tokens.is_punct(at + 1, '!'));
    let arguments = tokens.group(arguments);
    arguments.filter(|_| tokens.is_any_word(at, &["cfg", "cfg_attr"]))
}
