//! Keeping whatever live code mentions.

use std::collections::HashSet;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::{Search, standard};
use crate::model::edition::Edition;
use crate::model::path::{Path, UseLeaf};
use crate::model::program::{ItemId, Kind, ModuleId, Origin};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::read::names::{MemberUse, Mentions};

impl Search<'_, '_> {
    /// Keeps all that code at `site` may mean, given that it stands in a block of `own_traits`.
    pub(super) fn keep_mentioned(
        &mut self,
        site: &Origin,
        mut mentions: Mentions,
        own_traits: Vec<ItemId>,
    ) -> Result<()> {
        self.add_macro_bodies(site, &mut mentions)?;
        self.uses.note_words(&mentions);
        let Mentions {
            paths,
            mut members,
            imports,
            arguments,
            mut loose,
            tricks,
            ..
        } = mentions;
        let mut traits = own_traits;

        for import in &imports {
            for found in self.keep_path(site, &imports, &import.path, true, &mut members) {
                traits.extend(found.item());
                if let (None, Target::Module(module)) = (&import.name, found.target) {
                    traits.extend(self.keep_traits_of(module, site.module));
                }
            }
        }
        for path in &paths {
            let is_complete = path.segments.len() > 1 || arguments.contains(path.last());
            let mut spellings = vec![path.clone()];
            while let Some(nearer) = spellings
                .last()
                .filter(|_| tricks.has_module)
                .and_then(one_super_less)
            {
                spellings.push(nearer);
            }
            if tricks.has_module && path.segments.len() > 1 {
                spellings.push(Path {
                    is_global: true,
                    ..path.clone()
                });
            }
            for path in &spellings {
                let found = self.keep_path(site, &imports, path, is_complete, &mut members);
                traits.extend(found.iter().filter_map(Resolution::item));
            }
        }

        if tricks.builds_imports {
            loose.extend(paths.iter().map(|path| path.segments[0].clone()));
        }
        if tricks.builds_paths || tricks.builds_imports {
            loose.extend(arguments.iter().cloned());
        }
        for name in &loose {
            traits.extend(self.keep_all_called(site, name, tricks.builds_imports));
        }
        let built = arguments.into_iter().filter(|_| tricks.builds_members);
        for name in chain(loose, built) {
            members.extend([
                (name.clone(), MemberUse::Any),
                (name, MemberUse::Definition),
            ]);
        }
        let traits = self.with_supertraits(traits);
        // Edition 2018 can write a trait object without `dyn`.
        if tricks.hides_types || self.program.edition < Edition::E2021 {
            self.uses.ambient.extend(&traits);
        }
        self.use_members(site.module, &members, &traits);
        Ok(())
    }

    /// Adds the bodies of the macros that `mentions` calls. Names in them resolve at the caller.
    fn add_macro_bodies(&mut self, site: &Origin, mentions: &mut Mentions) -> Result<()> {
        let (mut tried, mut added) = (HashSet::new(), HashSet::new());
        loop {
            let imported = mentions.imports.iter().map(|import| &import.path);
            let passed = mentions
                .paths
                .iter()
                .filter(|_| mentions.tricks.builds_macro_calls);
            let candidates = chain!(mentions.macros.keys(), imported, passed);
            let locals = mentions.imports.len();
            let untried = candidates.filter(|&path| tried.insert((path.clone(), locals)));
            let untried = untried.cloned().collect_vec();
            if untried.is_empty() {
                return Ok(());
            }
            for path in untried {
                for found in self
                    .resolver
                    .in_code(site, &mentions.imports, &path, Namespace::Macro)
                {
                    match found.item().map(|id| (id, &self.program[id].kind)) {
                        Some((id, Kind::MacroRules(rules))) if added.insert(id) => {
                            let scan = || Mentions::of_rules(rules.syntax.mac.tokens.clone());
                            mentions.add(self.bodies.entry(id).or_insert_with(scan));
                        }
                        Some((_, Kind::ProcMacro(offered))) => {
                            let Some(&span) = mentions.macros.get(&path) else {
                                continue;
                            };
                            let name = &offered.name;
                            let problem =
                                format!("the procedural macro `{name}` cannot be expanded here");
                            let advice =
                                "use it on a plain item, outside macro bodies and `cfg_attr`";
                            return Err(self.program.refuse(site, span, problem, advice).into());
                        }
                        _ => {}
                    }
                    self.keep_use(site, &found);
                    self.note_caller(&found, site);
                }
            }
        }
    }

    /// Keeps the types and values that `path` may name, and notes the members that it may end in.
    ///
    /// A lone word that is not known to be `complete` as a path may be a variable, not a crate.
    fn keep_path(
        &mut self,
        site: &Origin,
        imports: &[UseLeaf],
        path: &Path,
        is_complete: bool,
        members: &mut HashSet<(String, MemberUse)>,
    ) -> Vec<Resolution> {
        let resolve = |namespace| self.resolver.in_code(site, imports, path, namespace);
        let all = [Namespace::Type, Namespace::Value].map(resolve).concat();
        for found in &all {
            if is_complete || found.prelude.is_none() {
                self.keep_use(site, found);
            }
        }
        if let Some(parent) = path.parent() {
            let is_in_module = |found: &Resolution| match found.target {
                Target::Standard => standard::is_module(parent.last()),
                _ => found.members == 0,
            };
            if all.is_empty() || !all.iter().all(is_in_module) {
                let owners = self.owners(&parent, &all).into_iter();
                members.extend(owners.map(|how| (path.last().into(), how)));
            }
            // A macro that is not understood may define the last name.
            if all.is_empty() {
                self.keep_path(site, imports, &parent, true, members);
            }
        }
        all
    }

    /// Whose member a path means that resolved to `found` and has `parent` before its last name.
    fn owners(&self, parent: &Path, found: &[Resolution]) -> Vec<MemberUse> {
        if found.is_empty() {
            let is_standard =
                parent.segments.len() == 1 && standard::is_prelude_type(parent.last());
            return vec![if is_standard {
                MemberUse::Of(None)
            } else {
                MemberUse::Any
            }];
        }
        let owner = |found: &Resolution| match (found.target, found.members) {
            (Target::Standard, _) => MemberUse::Of(None),
            (Target::Item(id), 1)
                if let Kind::Plain(item) = &self.program[id].kind
                    && matches!(**item, syn::Item::Struct(_) | syn::Item::Enum(_)) =>
            {
                MemberUse::Of(Some(id))
            }
            _ => MemberUse::Any,
        };
        found.iter().map(owner).collect()
    }

    /// Keeps every item called `name` that the crate at `site` could reach.
    fn keep_all_called(&mut self, site: &Origin, name: &str, is_imported: bool) -> Vec<ItemId> {
        let mut kept = Vec::new();
        let program = self.program;
        let user = program[site.module].krate;
        for module in program.module_ids() {
            let bindings = program[module].bindings.get(name).into_iter().flatten();
            let bindings = bindings.filter(|_| program.graph.reaches(user, program[module].krate));
            for (&id, namespace) in bindings.cartesian_product(Namespace::ALL) {
                for found in self.resolver.binding(id, name, namespace) {
                    if found
                        .item()
                        .is_some_and(|id| matches!(program[id].kind, Kind::ProcMacro(_)))
                    {
                        continue;
                    }
                    self.keep_way(&found);
                    kept.extend(found.item());
                    if let (true, Target::Module(inner)) = (is_imported, found.target) {
                        kept.extend(self.keep_traits_of(inner, site.module));
                    }
                }
            }
            // The way to it may lead through any glob.
            for namespace in Namespace::ALL {
                let through_globs = self
                    .resolver
                    .in_module(module, name, namespace, Some(module));
                for found in through_globs {
                    if found.item().is_some_and(|id| self.live.items.contains(&id)) {
                        self.keep_way(&found);
                    }
                }
            }
        }
        kept
    }

    /// Keeps what code at `site` found, and notes a crate-wide name that it needs for that.
    pub(super) fn keep_use(&mut self, site: &Origin, found: &Resolution) {
        self.keep_way(found);
        // A module that a kept call generates gets its names from the one around the call.
        let is_written_out = |&module: &ModuleId| {
            let declaration = self.program[module].declaration;
            declaration.is_none_or(|id| self.program.enclosing_call(id).is_none())
        };
        let module = self.program.ancestors(site.module).find(is_written_out);
        if let (Some(name), Some(module)) = (&found.prelude, module) {
            self.live
                .prelude_names
                .entry(module)
                .or_default()
                .insert(name.clone());
        }
    }

    pub(super) fn note_caller(&mut self, found: &Resolution, site: &Origin) {
        if let Some(id) = found.item() {
            self.live
                .callers
                .entry(id)
                .or_default()
                .insert((site.module, site.file.clone()));
        }
    }
}

fn one_super_less(path: &Path) -> Option<Path> {
    let ("super", rest @ [_, ..]) = (path.segments[0].as_str(), &path.segments[1..]) else {
        return None;
    };
    Some(Path {
        is_global: false,
        segments: rest.to_vec(),
    })
}
