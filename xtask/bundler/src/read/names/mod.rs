//! Name resolution, as far as it needs no types.
//!
//! A name may have several answers: one for each target that a cfg leaves open, and more wherever
//! the exact rule is out of reach. The right answer is always among them.

mod mentions;
mod scope;

use std::cell::RefCell;
use std::collections::HashMap;

pub use self::mentions::{MemberUse, Mentions};
pub use self::scope::bound_names;
use crate::model::path::{Path, UseLeaf, marked_crate};
use crate::model::program::{Extern, ItemId, Kind, ModuleId, Origin, Program};
use crate::model::resolution::{Namespace, PreludeName, Resolution, Target};

pub struct Resolver<'p, 'a> {
    pub program: &'p Program<'a>,
    /// The imports being followed, since they may form a cycle.
    following: RefCell<Vec<(ItemId, String, Namespace)>>,
    glob_sources: RefCell<HashMap<ItemId, Vec<Resolution>>>,
}

impl<'p, 'a> Resolver<'p, 'a> {
    pub fn new(program: &'p Program<'a>) -> Self {
        Self {
            program,
            following: RefCell::default(),
            glob_sources: RefCell::default(),
        }
    }

    /// What `path` means in code at `site` whose blocks hold the imports `locals`.
    pub fn in_code(
        &self,
        site: &Origin,
        locals: &[UseLeaf],
        path: &Path,
        namespace: Namespace,
    ) -> Vec<Resolution> {
        let mut found = self.path(site, path, namespace);
        if path.is_global {
            return found;
        }
        for (at, local) in locals.iter().enumerate() {
            let rest = match &local.name {
                Some(name) if *name == path.segments[0] => &path.segments[1..],
                None if is_plain_name(&path.segments[0]) => &path.segments[..],
                _ => continue,
            };
            let mut longer = local.path.clone();
            longer.segments.extend_from_slice(rest);
            // Chains of local globs could multiply without end; one is followed at a time.
            let others = locals.iter().enumerate();
            let others = others.filter(|&(other_at, other)| {
                other_at != at && (local.name.is_some() || other.name.is_some())
            });
            let others: Vec<_> = others.map(|(_, other)| other.clone()).collect();
            found.extend(self.in_code(site, &others, &longer, namespace));
        }
        found
    }

    /// What `path` means at `site`.
    pub fn path(&self, site: &Origin, path: &Path, namespace: Namespace) -> Vec<Resolution> {
        self.rest(site, path, namespace, |first, namespace| {
            if path.is_global {
                self.global(site.module, first)
            } else {
                self.in_scope(site, first, namespace)
            }
        })
    }

    /// What the import `id` brings into `namespace`; for a glob, what it imports from.
    pub fn import(&self, id: ItemId, namespace: Namespace) -> Vec<Resolution> {
        let item = &self.program[id];
        let Kind::Import(_, leaf) = &item.kind else {
            return Vec::new();
        };
        if leaf.is_self && namespace != Namespace::Type {
            return Vec::new();
        }
        let mut found = self.follow(id, "", namespace, || {
            self.rest(
                &item.origin,
                &leaf.path,
                namespace,
                |first, namespace| match namespace {
                    Namespace::Type if self.imported_crate(id).is_some() => {
                        self.global(item.origin.module, first)
                    }
                    _ if leaf.path.is_global => Vec::new(),
                    _ => self.in_scope(&item.origin, first, namespace),
                },
            )
        });
        for found in &mut found {
            found.via.push(id);
            found.prelude = None;
        }
        found
    }

    /// The crate whose name the import `id` starts with, if it does start with one.
    pub fn imported_crate(&self, id: ItemId) -> Option<&'p Extern> {
        let item = &self.program[id];
        let Kind::Import(_, leaf) = &item.kind else {
            return None;
        };
        let (module, first) = (item.origin.module, leaf.path.segments.first()?);
        let krate = self.prelude(module, first)?;
        // Globs need no look: rustc rejects an import that they make ambiguous.
        let is_shadowed = || {
            let others = self.program[module]
                .bindings
                .get(first)
                .into_iter()
                .flatten();
            let types = |&other| self.binding(other, first, Namespace::Type);
            let found = || {
                others
                    .filter(|&&other| other != id)
                    .flat_map(types)
                    .collect()
            };
            let found = self.follow(id, first, Namespace::Type, found);
            found.iter().any(|found| found.target != Target::Unknown)
        };
        (leaf.path.is_global || !is_shadowed()).then_some(krate)
    }

    /// Resolves the first segment of `path` with `first`, and the others inside what that finds.
    fn rest(
        &self,
        site: &Origin,
        path: &Path,
        namespace: Namespace,
        first: impl FnOnce(&str, Namespace) -> Vec<Resolution>,
    ) -> Vec<Resolution> {
        let last = path.segments.len().saturating_sub(1);
        let namespace_at = |at| {
            if at == last {
                namespace
            } else {
                Namespace::Type
            }
        };
        let Some(start) = path.segments.first() else {
            return Vec::new();
        };
        let mut found = first(start, namespace_at(0));
        for (at, name) in path.segments.iter().enumerate().skip(1) {
            let step = |mut outer: Resolution| match outer.target {
                Target::Module(module) => {
                    let inner = match self.program.parent(module) {
                        Some(parent) if name == "super" => {
                            vec![Resolution::to(Target::Module(parent))]
                        }
                        _ => self.in_module(module, name, namespace_at(at), Some(site.module)),
                    };
                    inner.into_iter().map(|inner| inner.after(&outer)).collect()
                }
                _ => {
                    outer.members += 1;
                    vec![outer]
                }
            };
            found = found.into_iter().flat_map(step).collect();
        }
        found
    }

    fn in_scope(&self, site: &Origin, name: &str, namespace: Namespace) -> Vec<Resolution> {
        if !is_plain_name(name) {
            let module = self
                .anchor(site.module, name)
                .filter(|_| namespace == Namespace::Type);
            return Vec::from_iter(module.map(|module| Resolution::to(Target::Module(module))));
        }
        let mut found = Vec::new();
        if namespace == Namespace::Macro && self.textual(site, name, &mut found) {
            return found;
        }
        found.extend(self.in_module(site.module, name, namespace, Some(site.module)));
        let is_settled = |found: &Resolution| match found.target {
            Target::Standard => namespace == Namespace::Type,
            _ => found.is_bundled(),
        };
        if !found.iter().any(is_settled) {
            match namespace {
                Namespace::Type => found.extend(self.in_prelude(site.module, name)),
                Namespace::Macro => found.extend(self.in_macro_uses(site.module, name)),
                Namespace::Value => {}
            }
        }
        found
    }

    /// The module that `crate`, `self`, `super` or a crate marker stands for.
    fn anchor(&self, module: ModuleId, name: &str) -> Option<ModuleId> {
        let krate = match name {
            "self" => return Some(module),
            "super" => return self.program.parent(module),
            "crate" => self.program[module].krate,
            marker => marked_crate(marker)?,
        };
        Some(self.program.crates.get(&krate)?.root)
    }

    /// Adds the `macro_rules!` called `name` above `site`, and tells whether one is sure to exist.
    fn textual(&self, site: &Origin, name: &str, found: &mut Vec<Resolution>) -> bool {
        let mut next = site.last_macro;
        while let Some(id) = next {
            let item = &self.program[id];
            next = item.origin.last_macro;
            match &item.kind {
                Kind::MacroRules(rules) if rules.name == name => {
                    found.push(Resolution::to(Target::Item(id)));
                    if !item.origin.is_conditional {
                        return true;
                    }
                }
                Kind::Call(_, Some(expansion)) | Kind::Inlined(expansion) => {
                    next = expansion.last_macro;
                }
                _ => {}
            }
        }
        false
    }

    pub fn prelude(&self, module: ModuleId, name: &str) -> Option<&'p Extern> {
        self.program.crates[&self.program[module].krate]
            .prelude
            .get(name)
    }

    /// What `::name` means.
    fn global(&self, module: ModuleId, name: &str) -> Vec<Resolution> {
        let target = self.prelude(module, name).and_then(|krate| match krate {
            Extern::Bundled(krate) => Some(Target::Module(self.program.crates.get(krate)?.root)),
            Extern::Standard(_) => Some(Target::Standard),
        });
        Vec::from_iter(target.map(Resolution::to))
    }

    fn in_prelude(&self, module: ModuleId, name: &str) -> Vec<Resolution> {
        let mut found = self.global(module, name);
        for found in &mut found {
            found.prelude = Some(PreludeName::Crate(name.into()));
        }
        found
    }

    fn in_macro_uses(&self, module: ModuleId, name: &str) -> Vec<Resolution> {
        let uses = &self.program.crates[&self.program[module].krate].macro_uses;
        let offers = uses.iter().rev().filter_map(|(krate, listed)| {
            let root = self.program.crates.get(krate)?.root;
            let is_listed = listed
                .as_ref()
                .is_none_or(|list| list.iter().any(|n| n == name));
            is_listed.then(|| self.in_module(root, name, Namespace::Macro, None))
        });
        let mut offers = offers.filter(|found| found.iter().any(Resolution::is_bundled));
        let mut found = offers.next().unwrap_or_default();
        for found in &mut found {
            // The bundle imports it straight from the crate that defines it.
            found
                .via
                .retain(|&id| matches!(self.program[id].kind, Kind::Export(_)));
            let export = found.via.first();
            found.prelude = export.map(|&export| PreludeName::Macro(name.into(), export));
        }
        found
    }

    /// Runs `search` through `import`, unless that very search is already under way.
    fn follow<T>(
        &self,
        import: ItemId,
        name: &str,
        namespace: Namespace,
        search: impl FnOnce() -> Vec<T>,
    ) -> Vec<T> {
        let key = (import, name.to_owned(), namespace);
        if self.following.borrow().contains(&key) {
            return Vec::new();
        }
        self.following.borrow_mut().push(key);
        let found = search();
        self.following.borrow_mut().pop();
        // A glob that led nowhere may have been waiting for an import that was under way.
        if self.following.borrow().is_empty() {
            self.glob_sources
                .borrow_mut()
                .retain(|_, sources| !sources.is_empty());
        }
        found
    }
}

fn is_plain_name(name: &str) -> bool {
    !matches!(name, "crate" | "self" | "super") && marked_crate(name).is_none()
}
