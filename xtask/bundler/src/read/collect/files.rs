//! Reading one file of a crate.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use proc_macro2::{Span, TokenStream};
use syn::visit::Visit;
use syn::visit_mut::VisitMut;

use super::Collector;
use crate::model::graph::{Crate, CrateId};
use crate::model::refusal::OUR_FAULT;
use crate::model::tokens::name;
use crate::model::traverse::{Nodes, each_word};
use crate::read::configure;
use crate::read::configure::strip::Strip;

impl Collector<'_, '_> {
    /// The syntax of `file` without its switched-off code, and a token of it.
    pub(super) fn read(&mut self, file: &Path) -> Result<(syn::File, Option<Span>)> {
        let tokens = configure::file(self.program, self.krate(), file)?;
        let first = tokens.clone().into_iter().next().map(|token| token.span());
        let syntax = parse(tokens).map_err(|error| {
            let problem = format!("the bundler cannot parse this: {error}");
            self.program
                .refuse(&self.origin, error.span(), problem, OUR_FAULT)
        })?;
        let krate = &self.program.graph[self.krate()];
        note_named_crates(krate, &mut self.named_crates, |it| it.visit_file(&syntax));
        Ok((syntax, first))
    }
}

/// Adds to `named` the dependencies of `krate` whose names occur in the code that `visit` shows.
pub fn note_named_crates(
    krate: &Crate,
    named: &mut BTreeSet<CrateId>,
    visit: impl FnOnce(&mut Nodes),
) {
    if krate.externs.len() > named.len() {
        each_word(visit, &mut |word| {
            named.extend(krate.externs.get(&name(word)))
        });
    }
}

/// Configured `tokens` as items, without those that are switched off.
pub fn parse(tokens: TokenStream) -> syn::Result<syn::File> {
    let has_dead_code = tokens.to_string().contains("any ()");
    let mut syntax = syn::parse2(tokens)?;
    if has_dead_code {
        Strip.visit_file_mut(&mut syntax);
    }
    Ok(syntax)
}
