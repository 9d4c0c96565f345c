//! What one module defines and imports.

use std::collections::HashSet;

use syn::{Fields, ForeignItem};

use super::Resolver;
use crate::model::program::{ItemId, Kind, ModuleId};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::model::tokens::name;

/// The names that a definition adds to its module.
pub fn bound_names(item: &syn::Item) -> Vec<(String, Namespace)> {
    use syn::Item::*;
    let value = |ident| (name(ident), Namespace::Value);
    let ty = |ident| (name(ident), Namespace::Type);
    match item {
        Const(item) => vec![value(&item.ident)],
        Fn(item) => vec![value(&item.sig.ident)],
        Static(item) => vec![value(&item.ident)],
        Struct(item) if matches!(item.fields, Fields::Named(_)) => vec![ty(&item.ident)],
        Struct(item) => vec![ty(&item.ident), value(&item.ident)],
        Enum(item) => vec![ty(&item.ident)],
        Trait(item) => vec![ty(&item.ident)],
        Type(item) => vec![ty(&item.ident)],
        Union(item) => vec![ty(&item.ident)],
        ForeignMod(block) => (block.items.iter())
            .flat_map(|item| match item {
                ForeignItem::Fn(item) => vec![value(&item.sig.ident)],
                ForeignItem::Static(item) => vec![value(&item.ident)],
                // `safe fn` and `safe static`, which syn leaves as tokens.
                ForeignItem::Verbatim(tokens) => (tokens.clone().into_iter())
                    .map(|token| (token.to_string(), Namespace::Value))
                    .collect(),
                _ => Vec::new(),
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn reached_by(step: ItemId, target: Target) -> Resolution {
    let mut found = Resolution::to(target);
    found.via.push(step);
    found
}

#[derive(PartialEq, Eq, Hash)]
pub enum Wanted {
    Name(String, Namespace),
    AllTypes,
}

/// A question to a module, the module that asks, and what it wants.
pub type Lookup = (ModuleId, Option<ModuleId>, Wanted);

impl Resolver<'_, '_> {
    /// What `module` has under `name`, for code in `viewer` or (with none) in another crate.
    pub fn in_module(
        &self,
        module: ModuleId,
        name: &str,
        namespace: Namespace,
        viewer: Option<ModuleId>,
    ) -> Vec<Resolution> {
        self.look_up((module, viewer, Wanted::Name(name.into(), namespace)))
    }

    /// Every type-like name that `viewer` can see in `module`, those imported `as _` included.
    pub fn types_in(&self, module: ModuleId, viewer: ModuleId) -> Vec<Resolution> {
        self.look_up((module, Some(viewer), Wanted::AllTypes))
    }

    fn look_up(&self, lookup: Lookup) -> Vec<Resolution> {
        let (module, viewer, wanted) = &lookup;
        // While an import is being followed, answers leave it out and may be provisional.
        let is_final = self.imports.current().is_none();
        if let Some(found) = self.lookups.borrow().get(&lookup).filter(|_| is_final) {
            return found.clone();
        }
        let mut found = self.search(*module, *viewer, &mut HashSet::new(), wanted);
        if *wanted != Wanted::AllTypes {
            if found.iter().any(|found| found.target != Target::Unknown) {
                found.retain(|found| found.target != Target::Unknown);
            }
            found = Resolution::merged(found);
        }
        if is_final {
            self.lookups.borrow_mut().insert(lookup, found.clone());
        }
        found
    }

    /// Looks in `module` and through its globs, in each module once.
    fn search(
        &self,
        module: ModuleId,
        viewer: Option<ModuleId>,
        visited: &mut HashSet<(ModuleId, Option<ModuleId>)>,
        wanted: &Wanted,
    ) -> Vec<Resolution> {
        if !visited.insert((module, viewer)) {
            return Vec::new();
        }
        let bindings = &self.program[module].bindings;
        let (names, namespace) = match wanted {
            Wanted::Name(name, namespace) => {
                (Vec::from_iter(bindings.get_key_value(name)), *namespace)
            }
            Wanted::AllTypes => (bindings.iter().collect(), Namespace::Type),
        };
        // No import can find itself.
        let asker = self.imports.current().map(|(import, _)| import);
        let mut globs = self.program[module].globs.clone();
        globs.retain(|&glob| Some(glob) != asker && self.is_visible(glob, viewer));
        let (mut found, mut is_settled) = (Vec::new(), false);
        let with_each_item = |(name, ids)| std::iter::repeat(name).zip(ids);
        for (name, &id) in names.into_iter().flat_map(with_each_item) {
            // A private name only matters where it hides one from a glob.
            if Some(id) == asker || (globs.is_empty() && !self.is_visible(id, viewer)) {
                continue;
            }
            let bound = self.binding(id, name, namespace);
            is_settled |=
                !self.program[id].origin.is_conditional && bound.iter().any(Resolution::is_bundled);
            if self.is_visible(id, viewer) {
                found.extend(bound);
            }
        }
        if is_settled && matches!(wanted, Wanted::Name(..)) {
            return found;
        }
        // A name passes through only if both the importer and the viewer may see it.
        let viewer = self.common_ancestor(module, viewer);
        for glob in globs {
            for source in self.import(glob, Namespace::Type).iter() {
                let inside = match source.target {
                    Target::Module(module) => self.search(module, viewer, visited, wanted),
                    Target::Item(id) if self.has_variant(id, wanted) => {
                        vec![Resolution::to(source.target)]
                    }
                    Target::Item(_) => Vec::new(),
                    Target::Standard | Target::Unknown => vec![Resolution::to(Target::Unknown)],
                };
                found.extend(inside.into_iter().map(|found| found.after(source)));
            }
        }
        found
    }

    /// What the item `id`, listed under `name`, means in `namespace`.
    pub fn binding(&self, id: ItemId, name: &str, namespace: Namespace) -> Vec<Resolution> {
        let found = |target| vec![reached_by(id, target)];
        match (&self.program[id].kind, namespace) {
            (Kind::Plain(item), _) if bound_names(item).contains(&(name.into(), namespace)) => {
                found(Target::Item(id))
            }
            (Kind::Module(_, module), Namespace::Type) => found(Target::Module(*module)),
            (Kind::Export(rules), Namespace::Macro) => found(Target::Item(*rules)),
            (Kind::ProcMacro(_), Namespace::Macro) => found(Target::Item(id)),
            (Kind::Import(..), _) => self.imported(id, namespace),
            _ => Vec::new(),
        }
    }

    fn imported(&self, import: ItemId, namespace: Namespace) -> Vec<Resolution> {
        let mut found = self.import(import, namespace).to_vec();
        // An imported variant keeps its enum alive and is no member of anything.
        found.iter_mut().for_each(|found| found.members = 0);
        let is_under_way = || self.imports.is_under_way(|(id, _)| *id == import);
        let is_absent = |&namespace| self.import(import, namespace).is_empty();
        if found.is_empty() && !is_under_way() && Namespace::ALL.iter().all(is_absent) {
            found.push(reached_by(import, Target::Unknown));
        }
        found
    }

    fn common_ancestor(&self, module: ModuleId, viewer: Option<ModuleId>) -> Option<ModuleId> {
        let viewer = viewer?;
        let mut ancestors = self.program.ancestors(module);
        ancestors.find(|&outer| self.contains(outer, viewer))
    }

    fn has_variant(&self, id: ItemId, wanted: &Wanted) -> bool {
        match (self.program.plain(id), wanted) {
            (
                Some(syn::Item::Enum(it)),
                Wanted::Name(wanted, Namespace::Type | Namespace::Value),
            ) => it.variants.iter().any(|it| name(&it.ident) == *wanted),
            _ => false,
        }
    }

    fn is_visible(&self, id: ItemId, viewer: Option<ModuleId>) -> bool {
        let private_to = self.program[id].private_to;
        private_to.is_none_or(|home| viewer.is_some_and(|viewer| self.contains(home, viewer)))
    }

    fn contains(&self, outer: ModuleId, inner: ModuleId) -> bool {
        self.program.ancestors(inner).any(|module| module == outer)
    }
}
