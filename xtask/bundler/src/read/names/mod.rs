//! Name resolution, as far as it needs no types.
//!
//! A name may have several answers: one for each target that a cfg leaves open, and more wherever
//! the exact rule is out of reach. The right answer is always among them.

pub mod attributes;
pub mod format_strings;
mod macros;
mod memo;
mod mentions;
mod scope;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use self::memo::Memo;
pub use self::mentions::{Indirection, MemberUse, Mentions};
use self::scope::Lookup;
pub use self::scope::bound_names;
use crate::model::path::{Path, UseLeaf, marked_crate};
use crate::model::program::{Extern, ItemId, ModuleId, Origin, Program};
use crate::model::resolution::{Namespace, PreludeName, Resolution, Target};

/// It remembers its answers, so it pays to keep one for as long as the program stays the same.
pub struct Resolver<'p, 'a> {
    pub program: &'p Program<'a>,
    imports: Memo<(ItemId, Namespace), Rc<[Resolution]>>,
    lookups: RefCell<HashMap<Lookup, Vec<Resolution>>>,
}

impl<'p, 'a> Resolver<'p, 'a> {
    pub fn new(program: &'p Program<'a>) -> Self {
        Self {
            program,
            imports: Memo::default(),
            lookups: RefCell::default(),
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
        if locals.is_empty() {
            return self.path(site, path, namespace);
        }
        let resolve = |path: &Path| self.path(site, path, namespace);
        spellings(path, locals).iter().flat_map(resolve).collect()
    }

    /// What `path` means at `site`.
    pub fn path(&self, site: &Origin, path: &Path, namespace: Namespace) -> Vec<Resolution> {
        self.rest(site, path, namespace, |first, namespace| {
            match path.is_global {
                true => self.global(site.module, first),
                false => self.in_scope(site, first, namespace),
            }
        })
    }

    /// What the import `id` brings into `namespace`; for a glob, what it imports from.
    pub fn import(&self, id: ItemId, namespace: Namespace) -> Rc<[Resolution]> {
        (self.imports).get((id, namespace), || self.follow(id, namespace).into())
    }

    fn follow(&self, id: ItemId, namespace: Namespace) -> Vec<Resolution> {
        let (item, leaf) = (&self.program[id], self.program.import(id));
        let Some(leaf) = leaf.filter(|it| !it.is_self || namespace == Namespace::Type) else {
            return Vec::new();
        };
        let first = |name: &str, namespace| match namespace {
            Namespace::Type if self.imported_crate(id).is_some() => {
                self.global(item.origin.module, name)
            }
            _ if leaf.path.is_global => Vec::new(),
            _ => self.in_scope(&item.origin, name, namespace),
        };
        let mut found = self.rest(&item.origin, &leaf.path, namespace, first);
        for found in &mut found {
            found.via.push(id);
            found.prelude = None;
        }
        Resolution::merged(found)
    }

    /// The crate whose name the import `id` starts with, if it does start with one.
    pub fn imported_crate(&self, id: ItemId) -> Option<&'p Extern> {
        let leaf = self.program.import(id)?;
        let (module, first) = (self.program[id].origin.module, leaf.path.first());
        let krate = self.prelude(module, first)?;
        // Globs need no look: rustc rejects an import that they make ambiguous.
        let is_shadowed = || {
            let starts_alike = |other: ItemId| {
                let other = self.program.import(other);
                other.is_some_and(|it| !it.path.is_global && it.path.first() == first)
            };
            let others = self.program[module].bindings.get(first).into_iter();
            (others.flatten().filter(|&&other| !starts_alike(other)))
                .flat_map(|&other| self.binding(other, first, Namespace::Type))
                .any(|found| found.target != Target::Unknown)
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
        let namespace_at = |at: usize| match path.segments.get(at + 1) {
            Some(_) => Namespace::Type,
            None => namespace,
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
            found = Resolution::merged(found.into_iter().flat_map(step).collect());
        }
        found
    }

    fn in_scope(&self, site: &Origin, name: &str, namespace: Namespace) -> Vec<Resolution> {
        if !is_plain_name(name) {
            let module = self.anchor(site.module, name).map(Target::Module);
            let module = module.filter(|_| namespace == Namespace::Type);
            return Vec::from_iter(module.map(Resolution::to));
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

    pub fn prelude(&self, module: ModuleId, name: &str) -> Option<&'p Extern> {
        let krate = self.program[module].krate;
        self.program.crates[&krate].prelude.get(name)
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
}

/// `path`, and what the imports `locals` may turn it into.
fn spellings(path: &Path, locals: &[UseLeaf]) -> Vec<Path> {
    let mut all = vec![(path.clone(), Vec::<&UseLeaf>::new())];
    let mut seen = HashSet::from([path.clone()]);
    let mut next = 0;
    while let Some((path, used)) = all.get(next).cloned() {
        next += 1;
        let Some(first) = path.segments.first().filter(|_| !path.is_global) else {
            continue;
        };
        // One glob may bring the start of another. Longer chains could multiply without end.
        let globs = used.iter().filter(|used| used.name.is_none()).count();
        let takes_glob = is_plain_name(first) && globs < 2;
        for local in locals {
            let rest = match &local.name {
                Some(name) if name == first && !used.contains(&local) => &path.segments[1..],
                None if takes_glob && !used.contains(&local) => &path.segments[..],
                _ => continue,
            };
            let mut longer = local.path.clone();
            longer.segments.extend_from_slice(rest);
            if seen.insert(longer.clone()) {
                all.push((longer, [&used[..], &[local]].concat()));
            }
        }
    }
    all.into_iter().map(|(path, _)| path).collect_vec()
}

fn is_plain_name(name: &str) -> bool {
    !matches!(name, "crate" | "self" | "super") && marked_crate(name).is_none()
}
