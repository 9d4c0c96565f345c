//! The module that each crate becomes.

use std::collections::BTreeMap;

use itertools::Itertools;
use quote::ToTokens;

use crate::model::graph::{BINARY, CrateId};
use crate::model::path::{Path, spelled};
use crate::model::program::{Extern, Kind, ModuleId, Program};
use crate::model::resolution::{Namespace, PreludeName, Target};
use crate::model::tokens::{Tokens, any};
use crate::prune::Live;
use crate::read::names::Resolver;

/// The binary is the bundle's root, and every library a module of it.
pub struct Homes(BTreeMap<CrateId, String>);

impl Homes {
    /// Gives each library the name that the binary knows it by, or else its own, if that is free.
    pub fn choose(program: &Program, live: &Live) -> Self {
        let externs = &program.graph[BINARY].externs;
        let mut homes = BTreeMap::new();
        for &krate in live.crates.iter().filter(|&&krate| krate != BINARY) {
            let known_as = externs.iter().find(|(_, id)| **id == krate);
            let wanted = known_as.map_or(&program.graph[krate].name, |(name, _)| name);
            let mut names =
                std::iter::once(wanted.clone()).chain((2..).map(|n| format!("{wanted}_{n}")));
            let is_unused = |name: &String| !homes.values().contains(name);
            let name = names.find(|name| is_unused(name) && is_free(program, live, name, krate));
            homes.insert(krate, name.expect("the names never run out"));
        }
        Self(homes)
    }

    pub fn name(&self, krate: CrateId) -> Option<&str> {
        self.0.get(&krate).map(String::as_str)
    }

    /// The path to the root of `krate`.
    pub fn path(&self, krate: CrateId) -> Path {
        let mut path = Path::single("crate");
        path.segments.extend(self.0.get(&krate).cloned());
        path
    }
}

/// Whether `name` means nothing but `krate` anywhere in the binary, where globs may spread it.
fn is_free(program: &Program, live: &Live, name: &str, krate: CrateId) -> bool {
    let resolver = Resolver::new(program);
    let root = program.root(BINARY);
    let own = [Target::Module(program.root(krate)), Target::Unknown];
    let means_other = |(module, namespace)| {
        let mut found = resolver.in_module(module, name, namespace, Some(module));
        found.retain(|it| !own.contains(&it.target));
        let is_inherited = |id| program[module].globs.contains(id);
        (found.iter()).any(|it| module == root || it.via.iter().any(is_inherited))
    };
    let is_own = |&module: &ModuleId| program[module].krate == BINARY;
    let modules = program.module_ids().filter(is_own);
    let mut imported = live.prelude_names.get(&root).into_iter().flatten();
    let is_available = match program.crates[&BINARY].prelude.get(name) {
        Some(other) => *other == Extern::Bundled(krate),
        // A glob of std's may bring it, and so may the primitive types or a macro's own imports.
        None => !(live.items.iter())
            .any(|&id| program.crate_of(id) == BINARY && starts_a_path(name, &program[id].kind)),
    };
    is_available
        && spelled(name) == name
        && !imported.any(|other| matches!(other, PreludeName::Macro(other, _) if other == name))
        && !modules.cartesian_product(Namespace::ALL).any(means_other)
}

fn starts_a_path(name: &str, item: &Kind) -> bool {
    let code = match item {
        Kind::Plain(item) => item.to_token_stream(),
        Kind::Call(call, _) => call.to_token_stream(),
        Kind::MacroRules(rules) => rules.syntax.to_token_stream(),
        Kind::Import(_, leaf) => return leaf.path.first() == name,
        _ => return false,
    };
    any(code, |tokens, at| {
        tokens.is_word(at, name) && tokens.is_operator(at + 1, "::") && !tokens.follows(at, "::")
    })
}
