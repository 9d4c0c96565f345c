//! Reading one file of a crate.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::visit_mut::VisitMut;

use super::Collector;
use crate::model::graph::{Crate, CrateId};
use crate::model::tokens::{self, Tokens};
use crate::read::configure::Build;
use crate::read::configure::strip::Strip;

impl Collector<'_, '_> {
    /// The syntax of `file` without its switched-off code, and a token of it.
    pub(super) fn read(&mut self, file: &Path) -> Result<(syn::File, Option<Span>)> {
        let tokens = Build::of(self.program, self.krate()).read(file)?;
        let first = tokens.clone().into_iter().next().map(|token| token.span());
        let syntax = parse(tokens).map_err(|error| {
            let problem = format!("the bundler cannot parse this: {error}");
            let advice = "write it in stable Rust of the crate's edition";
            self.program
                .refuse(&self.origin, error.span(), problem, advice)
        })?;
        note_named_crates(
            &self.program.graph[self.krate()],
            syntax.to_token_stream(),
            &mut self.named_crates,
        );
        Ok((syntax, first))
    }
}

/// Adds to `named` the dependencies of `krate` whose names occur in `code`.
pub fn note_named_crates(krate: &Crate, code: TokenStream, named: &mut BTreeSet<CrateId>) {
    if krate.externs.len() > named.len() {
        tokens::walk(code, &mut |tokens, at| {
            let word = tokens.ident(at).map(tokens::name);
            named.extend(word.and_then(|word| krate.externs.get(&word)));
        });
    }
}

/// Configured `tokens` as items, without those that are switched off.
pub fn parse(tokens: TokenStream) -> syn::Result<syn::File> {
    let mut syntax = syn::parse2(tokens)?;
    Strip.visit_file_mut(&mut syntax);
    Ok(syntax)
}
