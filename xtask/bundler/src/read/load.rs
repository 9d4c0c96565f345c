//! Reading crates into a [`Program`], each after the dependencies that it names.

use std::collections::HashMap;

use anyhow::Result;

use super::collect::Collector;
use super::expand::Expander;
use crate::model::edition::{Edition, Migration};
use crate::model::folder::Folder;
use crate::model::graph::{BINARY, CrateGraph, CrateId};
use crate::model::program::{Extern, LoadedCrate, Origin, Program};

/// Gives the text of a crate for a bundle of some edition.
type Migrate<'m> = &'m dyn Fn(CrateId, Edition) -> Result<Migration>;

/// Loads the binary and its libraries into an `empty` program, in the oldest of `editions` that
/// none of them is newer than, or else in the newest.
pub fn load<'a>(
    empty: impl Fn(Edition) -> Program<'a>,
    editions: &[Edition],
    migrate: Migrate,
) -> Result<Program<'a>> {
    let mut edition = suitable(editions, Edition::E2021);
    // Only reading a crate tells which of its dependencies it names.
    loop {
        let mut program = empty(edition);
        match load_crate(&mut program, BINARY, editions, migrate)? {
            None => return Ok(program),
            Some(better) => edition = better,
        }
    }
}

fn suitable(editions: &[Edition], needed: Edition) -> Edition {
    let enough = editions.iter().filter(|&&edition| edition >= needed).min();
    let newest = editions.iter().max().expect("there is an edition");
    *enough.unwrap_or(newest)
}

/// Breaks off at a crate that another of `editions` suits better, and returns that edition.
fn load_crate(
    program: &mut Program,
    id: CrateId,
    editions: &[Edition],
    migrate: Migrate,
) -> Result<Option<Edition>> {
    let krate = &program.graph[id];
    if krate.is_supplied {
        program.named_supplied.insert(id);
        return Ok(None);
    }
    let edition = program.edition;
    let better = suitable(editions, krate.edition);
    if !krate.is_proc_macro && better > edition {
        return Ok(Some(better));
    }
    let root = program.add_module(id, Folder::beside(&krate.root_file));
    let loaded = LoadedCrate {
        root,
        migration: migrate(id, edition)?,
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
        return Ok(None);
    }
    let mut collector = Collector::new(program, origin);
    if krate.is_proc_macro {
        return collector.proc_macros().map(|()| None);
    }
    collector.crate_root()?;
    let mut expander = Expander::new(id, collector.named_crates);
    loop {
        let is_missing = |named: &&CrateId| {
            !program.crates.contains_key(named) && !program.named_supplied.contains(named)
        };
        if let Some(&dependency) = expander.named_crates.iter().find(is_missing) {
            if let Some(better) = load_crate(program, dependency, editions, migrate)? {
                return Ok(Some(better));
            }
        } else if !expander.advance(program)? {
            return Ok(None);
        }
    }
}

fn prelude(graph: &CrateGraph, id: CrateId) -> HashMap<String, Extern> {
    // `std` has all of `alloc` under the same paths, and needs no `extern crate`.
    let standard = [("std", "std"), ("core", "core"), ("alloc", "std")];
    let standard = standard.map(|(name, krate)| (name.into(), Extern::Standard(krate.into())));
    let externs = graph[id].externs.iter();
    let bundled = externs.map(|(name, &krate)| (name.clone(), Extern::of(graph, krate)));
    standard.into_iter().chain(bundled).collect()
}
