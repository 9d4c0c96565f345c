//! Writing a module's `use` statements anew.

use itertools::Itertools;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::Relocator;
use super::paths::{CALLER, Paths};
use super::reserved::ONLY_IN_STD;
use crate::model::graph::{BINARY, Owner};
use crate::model::path::{Path, UseLeaf, marked_crate};
use crate::model::program::{Extern, ItemId, Kind, ModuleId, UseStatement};
use crate::model::resolution::{Namespace, PreludeName};

/// The imports that can share one `use`.
pub struct UseGroup<'p> {
    statement: &'p UseStatement,
    /// A macro can be re-exported no further than `pub(crate)`, which now covers all its users.
    is_macro: bool,
    leaves: Vec<UseLeaf>,
}

impl<'p> Relocator<'p, '_> {
    /// The live imports among `items`, grouped, each group with the item at whose place it goes.
    pub(super) fn use_groups(&self, items: &[ItemId]) -> Vec<(ItemId, UseGroup<'p>)> {
        let mut groups: Vec<(ItemId, UseGroup)> = Vec::new();
        let imports = items.iter().filter_map(|&id| match &self.program[id].kind {
            Kind::Import(statement, leaf) => Some((id, statement, leaf)),
            _ => None,
        });
        let imports = imports.flat_map(|(id, statement, leaf)| {
            let leaves = self.macros_to_name(id, leaf).chain([leaf.clone()]);
            leaves.map(move |own| (id, statement, own, leaf.name.is_none()))
        });
        for (id, statement, leaf, is_from_glob) in imports {
            let Some(leaf) =
                self.unless_present(self.program[id].origin.module, self.relocated(id, &leaf))
            else {
                continue;
            };
            let is_macro = matches!(statement.visibility, syn::Visibility::Public(_))
                && leaf.name.is_some()
                && (is_from_glob
                    || self
                        .resolver
                        .import(id, Namespace::Macro)
                        .iter()
                        .any(|found| found.is_bundled()));
            // An import of a lone name may be of a `macro_rules!`, and must stay below it.
            let may_move = self.program.graph[self.program.crate_of(id)].owner == Owner::ThirdParty
                && leaf.path.segments.len() > 1;
            let fits = |group: &UseGroup| {
                let is_alike = may_move
                    && prefix(group.statement).to_string() == prefix(statement).to_string();
                group.is_macro == is_macro
                    && (std::ptr::eq(group.statement, &**statement) || is_alike)
            };
            match groups.iter_mut().find(|(_, group)| fits(group)) {
                Some((_, group)) => group.leaves.push(leaf),
                None => groups.push((
                    id,
                    UseGroup {
                        statement,
                        is_macro,
                        leaves: vec![leaf],
                    },
                )),
            }
        }
        groups
    }

    /// Imports by name for the live namesakes of `std`'s macros that the glob `id` brings.
    fn macros_to_name(&self, id: ItemId, glob: &UseLeaf) -> impl Iterator<Item = UseLeaf> {
        let module = self.program[id].origin.module;
        let is_brought = move |name: &&&str| {
            if self.program[module].bindings.contains_key(**name) {
                return false;
            }
            let found = self
                .resolver
                .in_module(module, name, Namespace::Macro, Some(module));
            found.iter().any(|found| {
                let first = found
                    .via
                    .iter()
                    .find(|step| self.program[module].globs.contains(step));
                first == Some(&id) && found.item().is_some_and(|it| self.live.items.contains(&it))
            })
        };
        let names = ONLY_IN_STD
            .iter()
            .filter(|_| glob.name.is_none())
            .filter(is_brought);
        names.map(|&name| {
            let mut path = glob.path.clone();
            path.segments.push(name.into());
            UseLeaf::named(path, name)
        })
    }

    pub(super) fn use_statement(&self, group: &UseGroup, paths: &Paths) -> TokenStream {
        let UseStatement {
            attributes,
            visibility,
            keyword,
        } = group.statement;
        let prefix = match (group.is_macro, visibility) {
            (true, syn::Visibility::Public(public)) => quote!(#(#attributes)* #public (crate)),
            _ => paths.rewrite(prefix(group.statement)),
        };
        let (keyword, tree) = (Ident::new("use", *keyword), self.tree(&group.leaves));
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
        crates
            .chain(self.prelude_imports(module))
            .unique_by(|leaf| leaf.name.clone())
            .collect()
    }

    /// `leaf`, unless it would import a library's module into the root that declares it.
    pub(super) fn unless_present(&self, module: ModuleId, leaf: UseLeaf) -> Option<UseLeaf> {
        let is_own_child = matches!((&leaf.path.segments[..], &leaf.name), ([root, child], Some(name))
            if root == "crate" && child == name);
        (!is_own_child || module != self.program.root(BINARY)).then_some(leaf)
    }

    fn relocated(&self, id: ItemId, leaf: &UseLeaf) -> UseLeaf {
        let mut leaf = leaf.clone();
        if let Some(path) = self
            .still_exported(id)
            .filter(|_| self.program.crate_of(id) == BINARY)
        {
            return UseLeaf { path, ..leaf };
        }
        let Some(first) = leaf.path.segments.first() else {
            return leaf;
        };
        let own = (first == "crate").then(|| self.program.crate_of(id));
        let root = own.or(marked_crate(first)).map(Extern::Bundled);
        match root.as_ref().or(self.resolver.imported_crate(id)) {
            Some(Extern::Standard(real)) if real == first => {}
            Some(root) => {
                let rest = leaf.path.segments.split_off(1);
                leaf.path = self.path_of(root);
                leaf.path.segments.extend(rest);
            }
            None => {}
        }
        leaf
    }

    fn path_of(&self, krate: &Extern) -> Path {
        match krate {
            Extern::Bundled(krate) => Path {
                is_global: false,
                segments: self.homes.path(*krate),
            },
            Extern::Standard(name) => Path {
                is_global: true,
                segments: vec![name.clone()],
            },
        }
    }

    fn tree(&self, leaves: &[UseLeaf]) -> TokenStream {
        let tree = self
            .program
            .sources
            .lex_generated(format!(" {}", UseLeaf::tree(leaves)));
        tree.expect("a `use` tree is valid tokens")
    }
}

fn prefix(statement: &UseStatement) -> TokenStream {
    let mut tokens =
        TokenStream::from_iter(statement.attributes.iter().map(ToTokens::to_token_stream));
    statement.visibility.to_tokens(&mut tokens);
    tokens
}
