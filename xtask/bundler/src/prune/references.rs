//! Keeping whatever live code mentions.

use std::collections::HashSet;

use anyhow::Result;
use itertools::{Itertools, chain};
use proc_macro2::TokenStream;

use super::members::Members;
use super::piece::Piece;
use super::search::{Reach, Search};
use crate::model::path::Path;
use crate::model::program::{Kind, MacroRules, ModuleId, Origin, Program};
use crate::model::resolution::{Namespace, PreludeName, Resolution, Target};
use crate::read::configure;
use crate::read::names::{Indirection, MemberUse, Mentions};

impl Search<'_, '_, '_> {
    /// Keeps all that code at `site` may mean.
    pub(super) fn keep_mentioned(&mut self, site: &Origin, mut mentions: Mentions) -> Result<()> {
        self.pruner.supplied.add_attributes(&mut mentions);
        self.add_macro_bodies(site, &mut mentions)?;
        let reach = self.reach.max(self.least_reach(site, &mentions));
        let (mut members, mut traits) = (std::mem::take(&mut mentions.members), Vec::new());

        // An import needs what it names, whether that runs or not.
        self.reach = reach.max(Reach::Named);
        for import in &mentions.imports {
            for found in self.keep_path(site, &mentions, &import.path, true, &mut members) {
                if let (None, Target::Module(module)) = (&import.name, found.target) {
                    traits.extend(self.traits_in(module, site.module));
                }
            }
        }
        self.reach = reach;
        for path in &mentions.paths {
            let is_complete = path.segments.len() > 1 || mentions.arguments.contains(path.last());
            self.keep_path(site, &mentions, path, is_complete, &mut members);
            if mentions.has(Indirection::LocalModule) && path.segments.len() > 1 {
                let mut global = path.clone();
                global.is_global = true;
                let nearer = std::iter::successors(one_super_less(path), one_super_less);
                for path in nearer.chain([global]) {
                    self.keep_path(site, &mentions, &path, true, &mut members);
                }
            }
        }

        let builds_imports = mentions.has(Indirection::BuiltImport);
        let mut anywhere: HashSet<_> = mentions.homeless.iter().collect();
        if builds_imports {
            anywhere.extend(mentions.paths.iter().map(|path| &path.segments[0]));
        }
        if builds_imports || mentions.has(Indirection::BuiltPath) {
            anywhere.extend(&mentions.arguments);
        }
        for name in &anywhere {
            for module in self.keep_all_called(site, name) {
                if builds_imports {
                    traits.extend(self.traits_in(module, site.module));
                }
            }
        }
        if mentions.has(Indirection::BuiltMember) {
            anywhere.extend(&mentions.arguments);
        }
        let uses = [MemberUse::Reference, MemberUse::Definition];
        members.extend(anywhere.into_iter().cloned().cartesian_product(uses));
        self.keep_traits(&traits, &members);
        self.use_members(site.module, &members);
        Ok(())
    }

    /// The reach that code with these `mentions` has even if it runs.
    fn least_reach(&self, site: &Origin, mentions: &Mentions) -> Reach {
        let Search { pruner, .. } = self;
        let is_switch = |path: &Path| {
            let found = (pruner.resolver).in_code(site, &mentions.imports, path, Namespace::Value);
            let mut items = found.iter().filter_map(Resolution::item);
            items.any(|id| pruner.switches.contains(&id))
        };
        let is_assertion = |path: &Path| path.last().starts_with("debug_assert");
        if (mentions.conditions.iter()).any(|it| pruner.builds.may_miss(it))
            || !mentions.questions.iter().all(is_about_assertions)
            || (!pruner.switches.is_empty() && mentions.paths.iter().any(is_switch))
        {
            Reach::Possible
        } else if !mentions.questions.is_empty() || mentions.macros.iter().any(is_assertion) {
            Reach::Named
        } else {
            Reach::Called
        }
    }

    /// Adds the bodies of the macros that `mentions` calls. Names in them resolve at the caller.
    fn add_macro_bodies(&mut self, site: &Origin, mentions: &mut Mentions) -> Result<()> {
        let (program, resolver) = (self.program, &self.pruner.resolver);
        let (mut tried, mut added, mut called) = (HashSet::new(), HashSet::new(), HashSet::new());
        loop {
            let imported = mentions.imports.iter().map(|import| &import.path);
            let passes_macros = mentions.has(Indirection::BuiltMacroCall);
            let passed = mentions.paths.iter().filter(|_| passes_macros);
            let candidates = chain!(&mentions.macros, imported, passed);
            let locals = mentions.imports.len();
            let untried = candidates.filter(|&path| tried.insert((path.clone(), locals)));
            let untried = untried.cloned().collect_vec();
            if untried.is_empty() {
                return Ok(());
            }
            for path in untried {
                if let Some(body) = self.pruner.supplied.macros.get(path.last())
                    && called.insert(path.last().to_owned())
                {
                    mentions.add(body);
                }
                for found in resolver.in_code(site, &mentions.imports, &path, Namespace::Macro) {
                    match found.item().map(|id| (id, &program[id].kind)) {
                        Some((id, Kind::MacroRules(rules))) if added.insert(id) => {
                            let scan = || Mentions::of_rules(as_bundled(program, rules, site));
                            mentions.add(self.bodies.entry(id).or_insert_with(scan));
                            if self.is_skipped(Piece::Item(id)) {
                                self.reach = Reach::Possible;
                            }
                        }
                        Some((_, Kind::ProcMacro(offered))) => {
                            let Some(&span) = mentions.macro_uses.get(&path) else {
                                continue;
                            };
                            let name = &offered.name;
                            let problem =
                                format!("the procedural macro `{name}` cannot be expanded here");
                            let advice =
                                "move it out of the macro call around it, or write out its code";
                            return Err(program.refuse(site, span, problem, advice).into());
                        }
                        _ => {}
                    }
                    self.keep_macro(site, &found);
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
        let resolver = &self.pruner.resolver;
        let mut all = resolver.in_code(site, &around.imports, path, Namespace::Type);
        all.extend(resolver.in_code(site, &around.imports, path, Namespace::Value));
        let as_crate = Some(PreludeName::Crate(path.first().into()));
        for found in all
            .iter()
            .filter(|it| is_complete || it.prelude != as_crate)
        {
            self.keep_use(site, found);
        }
        if path.segments.len() > 1 && (all.is_empty() || all.iter().any(|it| it.members > 0)) {
            members.insert((path.last().into(), MemberUse::Reference));
        }
        // A macro that is not understood may define the last name.
        if all.is_empty()
            && let Some(parent) = path.parent()
        {
            self.keep_path(site, around, &parent, true, members);
        }
        all
    }

    /// Keeps every item called `name` that the crate at `site` could reach. Returns the modules.
    fn keep_all_called(&mut self, site: &Origin, name: &str) -> Vec<ModuleId> {
        let (program, resolver) = (self.program, &self.pruner.resolver);
        let user = program[site.module].krate;
        let is_reached = |&it: &ModuleId| program.graph.reaches(user, program[it].krate);
        let mut modules = Vec::new();
        for module in program.module_ids().filter(is_reached) {
            // The way to it may lead through any glob.
            let look_up = |namespace| resolver.in_module(module, name, namespace, Some(module));
            for found in Namespace::ALL.into_iter().flat_map(look_up) {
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
        // A module that a kept call generates gets its names from the one around the call.
        let program = self.program;
        let is_written_out = |&module: &ModuleId| {
            let declaration = program[module].declaration;
            declaration.is_none_or(|id| program.enclosing_call(id).is_none())
        };
        if self.keep_found(found)
            && let Some(name) = &found.prelude
            && let Some(module) = program.ancestors(site.module).find(is_written_out)
        {
            let names = self.live.prelude_names.entry(module).or_default();
            names.insert(name.clone());
        }
    }

    /// The same for a macro that is called at `site`.
    pub(super) fn keep_macro(&mut self, site: &Origin, found: &Resolution) {
        self.keep_use(site, found);
        if let Some(id) = found.item() {
            let callers = self.live.callers.entry(id).or_default();
            callers.insert((site.module, site.file.clone()));
        }
    }
}

/// The `rules` as a bundle has them. Those of an exported macro are configured for its `caller`.
fn as_bundled(program: &Program, rules: &MacroRules, caller: &Origin) -> TokenStream {
    match rules.is_exported {
        true => configure::rules(program, program[caller.module].krate, rules.tokens()).tokens,
        false => rules.tokens(),
    }
}

/// Whether this is `cfg!(debug_assertions)`, which guards the same kind of code as `debug_assert!`.
fn is_about_assertions(question: &TokenStream) -> bool {
    let words = question.to_string().replace(['(', ')', ' '], "");
    words.trim_start_matches("not") == "debug_assertions"
}

fn one_super_less(path: &Path) -> Option<Path> {
    let mut nearer = Path::default();
    nearer.segments.extend_from_slice(&path.segments[1..]);
    (path.first() == "super" && !nearer.segments.is_empty()).then_some(nearer)
}
