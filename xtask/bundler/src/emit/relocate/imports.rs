//! Writing a module's `use` statements anew.

use itertools::Itertools;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Relocator;
use super::paths::{CALLER, Paths};
use super::reserved::ONLY_IN_STD;
use crate::model::graph::{BINARY, Owner};
use crate::model::path::{Path, UseLeaf, marked_crate};
use crate::model::program::{Extern, ItemId, Kind, ModuleId, UseStatement};
use crate::model::resolution::{Namespace, PreludeName, Resolution};

/// The imports that can share one `use`.
pub struct UseGroup<'p> {
    /// The first of them.
    pub place: ItemId,
    statement: &'p UseStatement,
    /// A macro can be re-exported no further than `pub(crate)`, which now covers all its users.
    is_macro: bool,
    leaves: Vec<UseLeaf>,
}

impl<'p> Relocator<'p, '_> {
    /// The live imports among `items`, grouped.
    pub(super) fn use_groups(&self, items: &[ItemId]) -> Vec<UseGroup<'p>> {
        let mut groups: Vec<UseGroup> = Vec::new();
        for &id in items {
            let Kind::Import(statement, written) = &self.program[id].kind else {
                continue;
            };
            let leaves = self.macros_to_name(id, written).chain([written.clone()]);
            for leaf in leaves.map(|leaf| self.relocated(id, leaf)) {
                if self.is_present(self.program[id].origin.module, &leaf) {
                    continue;
                }
                let macros = || self.resolver.import(id, Namespace::Macro);
                let is_macro = matches!(statement.visibility, syn::Visibility::Public(_))
                    && leaf.name.is_some()
                    && (written.name.is_none() || macros().iter().any(Resolution::is_bundled));
                // An import of a lone name may be of a `macro_rules!`, and must stay below it.
                let may_move = self.program.graph[self.program.crate_of(id)].owner
                    == Owner::ThirdParty
                    && leaf.path.segments.len() > 1;
                let fits = |group: &UseGroup| {
                    let is_alike = may_move
                        && prefix(group.statement).to_string() == prefix(statement).to_string();
                    group.is_macro == is_macro
                        && (std::ptr::eq(group.statement, &**statement) || is_alike)
                };
                match groups.iter_mut().find(|group| fits(group)) {
                    Some(group) => group.leaves.push(leaf),
                    None => groups.push(UseGroup {
                        place: id,
                        statement,
                        is_macro,
                        leaves: vec![leaf],
                    }),
                }
            }
        }
        groups
    }

    /// Imports by name for the live namesakes of `std`'s macros that the glob `id` brings.
    fn macros_to_name(&self, id: ItemId, glob: &UseLeaf) -> impl Iterator<Item = UseLeaf> {
        let (module, resolver) = (self.program[id].origin.module, &self.resolver);
        let (bindings, globs) = (&self.program[module].bindings, &self.program[module].globs);
        let is_from_glob = move |found: &Resolution| {
            found.via.iter().find(|step| globs.contains(step)) == Some(&id)
                && found.item().is_some_and(|it| self.live.items.contains(&it))
        };
        let is_brought = move |name: &&str| {
            let found = || resolver.in_module(module, name, Namespace::Macro, Some(module));
            glob.name.is_none() && !bindings.contains_key(*name) && found().iter().any(is_from_glob)
        };
        let names = ONLY_IN_STD.iter().copied().filter(is_brought);
        names.map(|name| UseLeaf::named(glob.path.join(name), name))
    }

    pub(super) fn use_statement(&self, group: &UseGroup, paths: &Paths) -> TokenStream {
        let (attributes, keyword) = (&group.statement.attributes, group.statement.keyword);
        let prefix = match (group.is_macro, &group.statement.visibility) {
            (true, syn::Visibility::Public(public)) => quote!(#(#attributes)* #public (crate)),
            _ => paths.rewrite(prefix(group.statement)),
        };
        let (keyword, tree) = (Ident::new("use", keyword), self.tree(&group.leaves));
        quote!(#prefix #keyword #tree;)
    }

    /// A private `use` of `leaves`, or nothing if there are none.
    pub(super) fn plain_use(&self, leaves: &[UseLeaf]) -> TokenStream {
        let tree = (!leaves.is_empty()).then(|| self.tree(leaves)).into_iter();
        quote!(#(use #tree;)*)
    }

    /// The imports that stand in for the crate-wide names which `module` uses.
    pub(super) fn prelude_imports(&self, module: ModuleId) -> Vec<UseLeaf> {
        let names = self.live.prelude_names.get(&module).into_iter().flatten();
        let import = |name: &PreludeName| match name {
            PreludeName::Crate(name) => {
                let path = self.path_of(self.resolver.prelude(module, name)?);
                (!path.is_global || path.last() != name).then(|| UseLeaf::named(path, name))
            }
            PreludeName::Macro(name, export) => {
                Some(UseLeaf::named(self.macro_path(*export)?, name))
            }
        };
        let mut imports = names.filter_map(import).collect_vec();
        if self.calls_shared_macro(module) {
            let own = Extern::Bundled(self.program[module].krate);
            imports.push(UseLeaf::named(self.path_of(&own), CALLER));
        }
        imports
    }

    /// Imports for all the crate-wide names that a module written inside `module` may use.
    pub(super) fn nested_imports(&self, module: ModuleId) -> Vec<UseLeaf> {
        let prelude = &self.program.crates[&self.program[module].krate].prelude;
        let crates = prelude.iter().filter(|&(name, krate)| match krate {
            Extern::Bundled(krate) => self.live.crates.contains(krate),
            Extern::Standard(real) => real != name,
        });
        let crates = crates.sorted_by_key(|(name, _)| *name);
        let crates = crates.map(|(name, krate)| UseLeaf::named(self.path_of(krate), name));
        let all = crates.chain(self.prelude_imports(module));
        all.unique_by(|leaf| leaf.name.clone()).collect()
    }

    /// Whether `leaf` would import a library's module into the root that declares it.
    pub(super) fn is_present(&self, module: ModuleId, leaf: &UseLeaf) -> bool {
        let own_child = leaf.name.as_ref().map(|name| ["crate", name]);
        module == self.program.root(BINARY) && own_child.is_some_and(|it| leaf.path.segments == it)
    }

    fn relocated(&self, id: ItemId, mut leaf: UseLeaf) -> UseLeaf {
        let krate = self.program.crate_of(id);
        if krate == BINARY
            && let Some(path) = self.still_exported(id)
        {
            return UseLeaf { path, ..leaf };
        }
        let first = leaf.path.first().to_owned();
        let own = (first == "crate").then_some(krate);
        let root = own.or(marked_crate(&first)).map(Extern::Bundled);
        if let Some(root) = root.as_ref().or(self.resolver.imported_crate(id))
            && *root != Extern::Standard(first)
        {
            let rest = leaf.path.segments.split_off(1);
            leaf.path = self.path_of(root);
            leaf.path.segments.extend(rest);
        }
        leaf
    }

    pub(super) fn path_of(&self, krate: &Extern) -> Path {
        match krate {
            Extern::Bundled(krate) => self.homes.path(*krate),
            Extern::Standard(name) => Path::global(name),
        }
    }

    fn tree(&self, leaves: &[UseLeaf]) -> TokenStream {
        let text = format!(" {}", UseLeaf::tree(leaves));
        let tree = self.program.sources.lex_generated(text);
        tree.expect("a `use` tree is valid tokens")
    }
}

fn prefix(statement: &UseStatement) -> TokenStream {
    let (attributes, visibility) = (&statement.attributes, &statement.visibility);
    quote!(#(#attributes)* #visibility)
}
