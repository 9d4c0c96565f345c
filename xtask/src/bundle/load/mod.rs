//! Stage 2: reading crates into a [`Program`], each after the dependencies that it names.

mod collect;
mod folder;
mod macros;
mod modules;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::visit_mut::VisitMut;

pub use self::collect::Collector;
pub use self::folder::Folder;
use crate::bundle::configure::Build;
use crate::bundle::configure::strip::Strip;
use crate::bundle::edition::Edition;
use crate::bundle::edition::captures::CaptureWhole;
use crate::bundle::expand;
use crate::bundle::hollow::Hollow;
use crate::bundle::program::{Extern, LoadedCrate, Origin, Program};
use crate::bundle::resolve::{BINARY, CrateGraph, CrateId};
use crate::bundle::sources::Sources;
use crate::bundle::tokens::{self, Tokens};

/// A crate turned up that one of the allowed editions suits better than the one in use.
#[derive(Debug, thiserror::Error)]
#[error("a crate needs edition {0}")]
struct BetterEdition(Edition);

/// Loads the binary and its libraries in the oldest of `editions` that none of them is newer
/// than, or else in the newest.
pub fn load<'a>(
    graph: &'a CrateGraph,
    sources: &'a Sources,
    hollow: &'a Hollow,
    editions: &[Edition],
) -> Result<Program<'a>> {
    let mut edition = suitable(editions, graph[BINARY].edition.max(Edition::E2021));
    loop {
        let mut program = Program::new(graph, sources, edition);
        match load_crate(&mut program, BINARY, hollow, editions).map_err(anyhow::Error::downcast) {
            Ok(()) => return Ok(program),
            Err(Ok(BetterEdition(better))) => edition = better,
            Err(Err(error)) => return Err(error),
        }
    }
}

fn suitable(editions: &[Edition], needed: Edition) -> Edition {
    let enough = editions.iter().filter(|&&edition| edition >= needed).min();
    *enough
        .or(editions.iter().max())
        .expect("there is an edition")
}

fn load_crate<'a>(
    program: &mut Program<'a>,
    id: CrateId,
    hollow: &'a Hollow,
    editions: &[Edition],
) -> Result<()> {
    let krate = &program.graph[id];
    let edition = if krate.is_proc_macro {
        krate.edition
    } else {
        program.edition
    };
    let better = suitable(editions, krate.edition);
    if !krate.is_proc_macro && better > edition {
        return Err(BetterEdition(better).into());
    }
    let root = program.add_module(id, Folder::beside(&krate.root_file));
    let loaded = LoadedCrate {
        root,
        build: Rc::new(Build::new(krate, program.sources, hollow, edition)?),
        prelude: prelude(program.graph, id),
        macro_uses: Vec::new(),
    };
    program.crates.insert(id, loaded);
    let origin = Origin {
        module: root,
        file: krate.root_file.as_path().into(),
        last_macro: None,
        call: None,
        is_conditional: false,
    };

    // It stays empty; the audit refuses live code that names it.
    if krate.is_system_bindings() {
        return Ok(());
    }
    let mut collector = Collector::new(program, origin);
    if krate.is_proc_macro {
        return collector.proc_macros();
    }
    collector.crate_root()?;
    for dependency in collector.named_crates {
        if !program.crates.contains_key(&dependency) {
            load_crate(program, dependency, hollow, editions)?;
        }
    }
    expand::expand_crate(program, id)
}

fn prelude(graph: &CrateGraph, id: CrateId) -> HashMap<String, Extern> {
    // `std` has all of `alloc` under the same paths, and needs no `extern crate`.
    let standard = [("std", "std"), ("core", "core"), ("alloc", "std")];
    let standard = standard.map(|(name, krate)| (name.into(), Extern::Standard(krate.into())));
    let externs = graph[id].externs.iter();
    let bundled = externs.map(|(name, &krate)| (name.clone(), Extern::Bundled(krate)));
    standard.into_iter().chain(bundled).collect()
}

impl Collector<'_, '_> {
    /// The syntax of `file` without its switched-off code, and a token of it.
    fn read(&mut self, file: &Path) -> Result<(syn::File, Option<Span>)> {
        let tokens = self.program.crates[&self.krate()].build.read(file)?;
        let first = tokens.clone().into_iter().next().map(|token| token.span());
        let mut syntax = parse(tokens).map_err(|error| {
            let problem = format!("the bundler cannot parse this: {error}");
            let advice = "write it in stable Rust of the crate's edition";
            self.program
                .refuse(&self.origin, error.span(), problem, advice)
        })?;
        if self.program.graph[self.krate()].edition < Edition::E2021
            && self.program.edition >= Edition::E2021
        {
            CaptureWhole.visit_file_mut(&mut syntax);
        }
        self.note_named_crates(&syntax);
        Ok((syntax, first))
    }

    fn note_named_crates(&mut self, syntax: &syn::File) {
        let externs = &self.program.graph[self.krate()].externs;
        if externs.len() == self.named_crates.len() {
            return;
        }
        let mut named = BTreeSet::new();
        tokens::walk(syntax.to_token_stream(), &mut |tokens, at| {
            named.extend(
                tokens
                    .ident(at)
                    .and_then(|ident| externs.get(&tokens::name(ident))),
            );
        });
        self.named_crates.append(&mut named);
    }
}

/// Configured `tokens` as items, without those that are switched off.
pub fn parse(tokens: TokenStream) -> syn::Result<syn::File> {
    let mut syntax = syn::parse2(tokens)?;
    Strip.visit_file_mut(&mut syntax);
    Ok(syntax)
}
