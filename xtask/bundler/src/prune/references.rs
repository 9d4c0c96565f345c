//! Keeping whatever live code mentions.

use std::collections::HashSet;

use anyhow::Result;
use itertools::{Itertools, chain};
use proc_macro2::TokenStream;

use super::search::{Search, Sight};
use super::{Piece, blocks};
use crate::model::path::Path;
use crate::model::program::{ItemId, Kind, ModuleId, Origin};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::read::names::{Indirection, MemberUse, Mentions};

type Members = HashSet<(String, MemberUse)>;

impl Search<'_, '_, '_> {
    /// Keeps all that code at `site` may mean.
    pub(super) fn keep_mentioned(&mut self, site: &Origin, mut mentions: Mentions) -> Result<()> {
        self.add_macro_bodies(site, &mut mentions)?;
        self.sight = self.sight.max(self.sight_of(site, &mentions));
        let mut members = mentions.members.clone();

        let mut traits = Vec::new();
        for import in &mentions.imports {
            // An import needs what it names, whether that runs or not.
            let sight = self.sight;
            self.sight = sight.max(Sight::Checked);
            for found in self.keep_path(site, &mentions, &import.path, true, &mut members) {
                if let (None, Target::Module(module)) = (&import.name, found.target) {
                    traits.extend(self.traits_in(module, site.module));
                }
            }
            self.sight = sight;
        }
        for path in &mentions.paths {
            let is_complete = path.segments.len() > 1 || mentions.arguments.contains(path.last());
            let mut spellings = vec![path.clone()];
            if mentions.has(Indirection::LocalModule) && path.segments.len() > 1 {
                spellings.extend(std::iter::successors(one_super_less(path), one_super_less));
                spellings.push(Path {
                    is_global: true,
                    ..path.clone()
                });
            }
            for path in &spellings {
                self.keep_path(site, &mentions, path, is_complete, &mut members);
            }
        }

        let builds_imports = mentions.has(Indirection::BuiltImport);
        let builds_paths = builds_imports || mentions.has(Indirection::BuiltPath);
        let starts = mentions
            .paths
            .iter()
            .map(|path| &path.segments[0])
            .filter(|_| builds_imports);
        let homeless = chain!(
            &mentions.homeless,
            starts,
            mentions.arguments.iter().filter(|_| builds_paths)
        );
        let homeless = homeless.unique().collect_vec();
        for name in &homeless {
            let modules = self
                .keep_all_called(site, name)
                .into_iter()
                .filter(|_| builds_imports);
            traits.extend(modules.flat_map(|module| self.traits_in(module, site.module)));
        }
        let built = mentions
            .arguments
            .iter()
            .filter(|_| mentions.has(Indirection::BuiltMember));
        let uses = chain(homeless, built)
            .cloned()
            .cartesian_product([MemberUse::Reference, MemberUse::Definition]);
        members.extend(uses);
        self.keep_lenders(&traits, &members);
        self.use_members(site.module, &members);
        Ok(())
    }

    /// The most that rustc can have seen of code with these `mentions`.
    fn sight_of(&self, site: &Origin, mentions: &Mentions) -> Sight {
        let is_switch = |path: &Path| {
            let found =
                self.pruner
                    .resolver
                    .in_code(site, &mentions.imports, path, Namespace::Value);
            found
                .iter()
                .filter_map(Resolution::item)
                .any(|id| self.is_switch(id))
        };
        let is_partly_off = mentions
            .conditions
            .iter()
            .any(|it| self.pruner.evidence.hides(it));
        if is_partly_off
            || !mentions.questions.iter().all(is_about_assertions)
            || mentions.paths.iter().any(is_switch)
        {
            Sight::Unseen
        } else if !mentions.questions.is_empty()
            || mentions.calls_macro(|name| name.starts_with("debug_assert"))
        {
            Sight::Checked
        } else {
            Sight::Traced
        }
    }

    /// Whether `id` is a constant like `const LOCAL: bool = cfg!(…)`, by which rustc skips branches.
    fn is_switch(&self, id: ItemId) -> bool {
        matches!(blocks::plain(self.program, id), Some(item @ syn::Item::Const(constant))
            if super::header::head(&constant.ty) == "bool"
                && (self.program[id].origin.is_conditional || !blocks::header_mentions(item).questions.is_empty()))
    }

    /// Adds the bodies of the macros that `mentions` calls. Names in them resolve at the caller.
    fn add_macro_bodies(&mut self, site: &Origin, mentions: &mut Mentions) -> Result<()> {
        let (mut tried, mut added, mut called) = (HashSet::new(), HashSet::new(), HashSet::new());
        loop {
            let imported = mentions.imports.iter().map(|import| &import.path);
            let passed = mentions
                .paths
                .iter()
                .filter(|_| mentions.has(Indirection::BuiltMacroCall));
            let candidates = chain!(mentions.macros.keys(), imported, passed);
            let locals = mentions.imports.len();
            let untried = candidates.filter(|&path| tried.insert((path.clone(), locals)));
            let untried = untried.cloned().collect_vec();
            if untried.is_empty() {
                return Ok(());
            }
            for path in untried {
                if called.insert(path.last().to_owned()) {
                    self.pruner.supplied.add_expansion(&path, mentions);
                }
                for found in
                    self.pruner
                        .resolver
                        .in_code(site, &mentions.imports, &path, Namespace::Macro)
                {
                    match found.item().map(|id| (id, &self.program[id].kind)) {
                        Some((id, Kind::MacroRules(rules))) if added.insert(id) => {
                            let scan = || Mentions::of_rules(rules.syntax.mac.tokens.clone());
                            mentions.add(self.bodies.entry(id).or_insert_with(scan));
                            if self.pruner.evidence.is_off(self.program, Piece::Item(id)) {
                                self.sight = Sight::Unseen;
                            }
                        }
                        Some((_, Kind::ProcMacro(offered))) => {
                            let Some(&span) = mentions.macros.get(&path) else {
                                continue;
                            };
                            let name = &offered.name;
                            let problem =
                                format!("the procedural macro `{name}` cannot be expanded here");
                            let advice = "do without the code that uses it here";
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
        around: &Mentions,
        path: &Path,
        is_complete: bool,
        members: &mut Members,
    ) -> Vec<Resolution> {
        let resolve = |namespace| {
            self.pruner
                .resolver
                .in_code(site, &around.imports, path, namespace)
        };
        let all = [Namespace::Type, Namespace::Value].map(resolve).concat();
        for found in all
            .iter()
            .filter(|found| is_complete || found.prelude.is_none())
        {
            self.keep_use(site, found);
        }
        let Some(parent) = path.parent() else {
            return all;
        };
        if all.is_empty() || all.iter().any(|found| found.members > 0) {
            members.insert((path.last().into(), MemberUse::Reference));
        }
        // A macro that is not understood may define the last name.
        if all.is_empty() {
            self.keep_path(site, around, &parent, true, members);
        }
        all
    }

    /// Keeps every item called `name` that the crate at `site` could reach. Returns the modules.
    fn keep_all_called(&mut self, site: &Origin, name: &str) -> Vec<ModuleId> {
        let (program, resolver) = (self.program, &self.pruner.resolver);
        let user = program[site.module].krate;
        let mut modules = Vec::new();
        for module in program
            .module_ids()
            .filter(|&it| program.graph.reaches(user, program[it].krate))
        {
            // The way to it may lead through any glob.
            for found in Namespace::ALL
                .iter()
                .flat_map(|&namespace| resolver.in_module(module, name, namespace, Some(module)))
            {
                match found.target {
                    Target::Item(id) if matches!(program[id].kind, Kind::ProcMacro(_)) => continue,
                    Target::Unknown if !program[module].bindings.contains_key(name) => continue,
                    Target::Module(inner) => modules.push(inner),
                    _ => {}
                }
                self.keep_found(&found);
            }
        }
        modules
    }

    /// Keeps what code at `site` found, and notes a crate-wide name that it needs for that.
    pub(super) fn keep_use(&mut self, site: &Origin, found: &Resolution) {
        if !self.keep_found(found) {
            return;
        }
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

/// Whether this is `cfg!(debug_assertions)`, which guards the same kind of code as `debug_assert!`.
fn is_about_assertions(question: &TokenStream) -> bool {
    let words = question.to_string().replace(['(', ')', ' '], "");
    words.trim_start_matches("not") == "debug_assertions"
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
