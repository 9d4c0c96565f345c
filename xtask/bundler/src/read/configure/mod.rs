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

use std::path::Path;

use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};

pub use self::builtins::BUILTINS;
use self::pass::{Context, Pass};
use crate::model::graph::CrateId;
use crate::model::program::Program;
use crate::model::tokens::Tokens;

/// The tokens of a file of `krate`, in the bundle's edition and configured.
pub fn file(program: &Program, krate: CrateId, file: &Path) -> Result<TokenStream> {
    let text = program.crates[&krate].migration.read(file)?;
    let tokens = program.sources.lex_file(file, &text)?;
    Ok(code(program, krate, file, tokens).tokens)
}

/// Configures `tokens` as if they stood in that `file` of `krate`.
pub fn code(program: &Program, krate: CrateId, file: &Path, tokens: TokenStream) -> Configured {
    let mut pass = Pass::new(program, krate, Some(file));
    let tokens = pass.rewrite(tokens, Context::Code);
    pass.finish(tokens)
}

/// Configures the `rules` of an exported macro for calls from `krate`.
pub fn rules(program: &Program, krate: CrateId, rules: TokenStream) -> Configured {
    let mut pass = Pass::new(program, krate, None);
    let rules = pass.rules(rules, Context::Code);
    pass.finish(rules)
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
