//! What one module defines and imports.

use syn::{Fields, ForeignItem};

use super::{Namespace, Resolution, Resolver, Target};
use crate::bundle::program::{ItemId, Kind, ModuleId};
use crate::bundle::tokens::name;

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

impl Resolver<'_, '_> {
    /// What `module` has under `name`, for code in `viewer` or (with none) in another crate.
    pub fn in_module(
        &self,
        module: ModuleId,
        name: &str,
        namespace: Namespace,
        viewer: Option<ModuleId>,
    ) -> Vec<Resolution> {
        let mut found = Vec::new();
        let mut hides_globs = false;
        for &id in self.program[module]
            .bindings
            .get(name)
            .into_iter()
            .flatten()
        {
            let bound = self.binding(id, name, namespace);
            hides_globs |=
                !self.program[id].origin.is_conditional && bound.iter().any(Resolution::is_bundled);
            if self.is_visible(id, viewer) {
                found.extend(bound);
            }
        }
        if !hides_globs {
            for (glob, viewer) in self.globs(module, viewer) {
                let search = || self.through_glob(glob, name, namespace, viewer);
                found.extend(self.follow(glob, name, namespace, search));
            }
        }
        if found.iter().any(|found| found.target != Target::Unknown) {
            found.retain(|found| found.target != Target::Unknown);
        }
        found
    }

    /// Every type-like name that `viewer` can see in `module`, those imported `as _` included.
    pub fn types_in(&self, module: ModuleId, viewer: Option<ModuleId>) -> Vec<Resolution> {
        let mut found = Vec::new();
        for (name, ids) in &self.program[module].bindings {
            let visible = ids.iter().filter(|&&id| self.is_visible(id, viewer));
            found.extend(visible.flat_map(|&id| self.binding(id, name, Namespace::Type)));
        }
        for (glob, viewer) in self.globs(module, viewer) {
            let inside = |source: Resolution| match source.target {
                Target::Module(module) => {
                    let types = self.types_in(module, viewer).into_iter();
                    types.map(|found| found.after(&source)).collect()
                }
                Target::Item(_) => Vec::new(),
                _ => vec![Resolution::to(Target::Unknown).after(&source)],
            };
            let search = || {
                self.import(glob, Namespace::Type)
                    .into_iter()
                    .flat_map(inside)
                    .collect()
            };
            found.extend(self.follow(glob, "*", Namespace::Type, search));
        }
        found
    }

    /// What the item `id`, listed under `name`, means in `namespace`.
    pub fn binding(&self, id: ItemId, name: &str, namespace: Namespace) -> Vec<Resolution> {
        let found = |target| {
            vec![Resolution {
                via: vec![id],
                ..Resolution::to(target)
            }]
        };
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
        let mut found = self.import(import, namespace);
        // An imported variant keeps its enum alive and is no member of anything.
        found.iter_mut().for_each(|found| found.members = 0);
        let is_under_way = || self.following.borrow().iter().any(|(id, ..)| *id == import);
        let leads_nowhere = || {
            Namespace::ALL
                .iter()
                .all(|&n| self.import(import, n).is_empty())
        };
        if found.is_empty() && !is_under_way() && leads_nowhere() {
            found.push(Resolution {
                via: vec![import],
                ..Resolution::to(Target::Unknown)
            });
        }
        found
    }

    /// The globs of `module` that `viewer` sees, each with the viewer of what it imports.
    fn globs(
        &self,
        module: ModuleId,
        viewer: Option<ModuleId>,
    ) -> impl Iterator<Item = (ItemId, Option<ModuleId>)> {
        let globs = self.program[module].globs.iter();
        globs
            .filter(move |&&glob| self.is_visible(glob, viewer))
            .map(move |&glob| {
                // A name passes through only if both the importer and the viewer may see it.
                let around_viewer =
                    |outer: &ModuleId| viewer.is_some_and(|v| self.contains(*outer, v));
                (glob, self.program.ancestors(module).find(around_viewer))
            })
    }

    fn through_glob(
        &self,
        glob: ItemId,
        wanted: &str,
        namespace: Namespace,
        viewer: Option<ModuleId>,
    ) -> Vec<Resolution> {
        let inside = |source: Resolution| {
            let found = match source.target {
                Target::Module(module) => self.in_module(module, wanted, namespace, viewer),
                Target::Item(id)
                    if namespace != Namespace::Macro && self.has_variant(id, wanted) =>
                {
                    vec![Resolution::to(source.target)]
                }
                Target::Item(_) => Vec::new(),
                Target::Standard | Target::Unknown => vec![Resolution::to(Target::Unknown)],
            };
            found.into_iter().map(move |found| found.after(&source))
        };
        self.import(glob, Namespace::Type)
            .into_iter()
            .flat_map(inside)
            .collect()
    }

    fn has_variant(&self, id: ItemId, wanted: &str) -> bool {
        matches!(&self.program[id].kind, Kind::Plain(item) if matches!(&**item, syn::Item::Enum(e)
            if e.variants.iter().any(|variant| name(&variant.ident) == wanted)))
    }

    fn is_visible(&self, id: ItemId, viewer: Option<ModuleId>) -> bool {
        let private_to = self.program[id].private_to;
        private_to.is_none_or(|home| viewer.is_some_and(|viewer| self.contains(home, viewer)))
    }

    fn contains(&self, outer: ModuleId, inner: ModuleId) -> bool {
        self.program.ancestors(inner).any(|module| module == outer)
    }
}
