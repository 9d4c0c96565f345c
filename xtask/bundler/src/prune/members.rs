//! Keeping methods, associated constants and impls.
//!
//! Without types, a method call may mean any method of that name whose type is live, or whose
//! trait is in scope, is named by the calling item, or hides behind a `dyn` or `impl`.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::chain;

use super::blocks::{self, Block, Member, Role};
use super::{Search, standard};
use crate::model::graph::CrateId;
use crate::model::program::{Item, ItemId, Kind, ModuleId};
use crate::model::resolution::{Namespace, Resolution, Target};
use crate::read::names::{MemberUse, Mentions};

#[derive(Default)]
pub struct Uses {
    /// How live code uses each member name, and in which crate.
    by_name: HashMap<String, HashSet<(MemberUse, CrateId)>>,
    /// The traits whose methods any code can call without naming or importing them.
    pub ambient: HashSet<ItemId>,
    supertraits: HashMap<ItemId, Vec<ItemId>>,
    /// Everything that live code spells out, for the triggers of standard traits.
    words: HashSet<String>,
    traits_in_scope: HashMap<ModuleId, Rc<[Resolution]>>,
}

impl Uses {
    pub fn note_words(&mut self, mentions: &Mentions) {
        let imported = mentions.imports.iter().map(|import| &import.path);
        let paths = chain(&mentions.paths, imported).flat_map(|path| &path.segments);
        let members = mentions.members.iter().map(|(name, _)| name);
        let words = chain!(
            paths,
            members,
            &mentions.arguments,
            &mentions.loose,
            &mentions.signs
        );
        self.words.extend(words.cloned());
    }
}

impl<'p> Search<'p, '_> {
    /// Notes that code in `module`, with the traits `also` in scope, uses `members`.
    pub(super) fn use_members(
        &mut self,
        module: ModuleId,
        members: &HashSet<(String, MemberUse)>,
        also: &[ItemId],
    ) {
        let in_scope = self.traits_in_scope(module);
        for (name, how) in members {
            let uses = self.uses.by_name.entry(name.clone()).or_default();
            uses.insert((*how, self.program[module].krate));
            for &id in also {
                self.keep_fitting(id, name, *how);
            }
            for found in in_scope.iter() {
                let may_be_meant = match (found.item(), self.standard_name(found)) {
                    (Some(id), _) => self.keep_fitting(id, name, *how),
                    _ if *how == MemberUse::Definition => false,
                    (_, standard) => standard.is_none_or(|lender| standard::may_lend(lender, name)),
                };
                if may_be_meant {
                    self.keep_way(found);
                }
            }
        }
    }

    /// The traits among `items`, and all that a bound on one of them implies.
    pub(super) fn with_supertraits(&mut self, mut items: Vec<ItemId>) -> Vec<ItemId> {
        let mut traits = Vec::new();
        while let Some(id) = items.pop() {
            let Item {
                kind: Kind::Plain(item),
                origin,
                ..
            } = &self.program[id]
            else {
                continue;
            };
            if self.blocks.contains_key(&id) && !traits.contains(&id) {
                traits.push(id);
                let named_in_header = || {
                    let paths = Mentions::of(blocks::header(item)).paths;
                    let found = paths
                        .iter()
                        .flat_map(|path| self.resolver.path(origin, path, Namespace::Type));
                    found.filter_map(|found| found.item()).collect()
                };
                items.extend(
                    &*self
                        .uses
                        .supertraits
                        .entry(id)
                        .or_insert_with(named_in_header),
                );
            }
        }
        traits
    }

    /// Keeps the traits that a glob of `module` inside a block of `viewer` brings into scope.
    pub(super) fn keep_traits_of(&mut self, module: ModuleId, viewer: ModuleId) -> Vec<ItemId> {
        let traits = self.traits_among(self.resolver.types_in(module, Some(viewer)));
        traits.iter().for_each(|found| self.keep_way(found));
        traits.iter().filter_map(Resolution::item).collect()
    }

    /// Keeps every impl and member that what is live by now calls for.
    pub(super) fn keep_members(&mut self) {
        for (&id, block) in self.blocks {
            let is_passed = |gate: &Vec<ItemId>| gate.iter().any(|id| self.live.items.contains(id));
            let is_triggered =
                |words: &Vec<String>| words.iter().any(|w| self.uses.words.contains(w));
            let can_matter = block.gates.iter().all(is_passed)
                && block.triggers.as_ref().is_none_or(is_triggered);
            if !can_matter && !self.live.items.contains(&id) {
                continue;
            }
            if matches!(block.role, Role::Implements(_)) {
                self.keep(id);
            }
            for (position, member) in block.members.iter().enumerate() {
                let declarations = self.declarations(block, member);
                if self.live.members.contains(&(id, position)) {
                    declarations
                        .into_iter()
                        .for_each(|(id, at)| self.keep_member(id, at));
                } else if self.is_needed(id, member, &declarations) {
                    self.keep_member(id, position);
                }
            }
        }
    }

    fn is_needed(&self, id: ItemId, member: &Member, declarations: &[(ItemId, usize)]) -> bool {
        let Some(name) = &member.name else {
            return true;
        };
        let (graph, home) = (self.program.graph, self.program.crate_of(id));
        let uses = self.uses.by_name.get(name).into_iter().flatten();
        let mut uses = uses
            .filter(|(_, user)| graph.reaches(*user, home))
            .map(|(how, _)| *how);
        match self.blocks[&id].role {
            Role::Inherent => uses.any(|how| match (how, self.blocks[&id].gates.first()) {
                (MemberUse::Of(owner), Some(own)) => {
                    owner.is_some_and(|owner| own.contains(&owner))
                }
                _ => member.fits(how),
            }),
            Role::Trait => {
                let is_ambient = self.uses.ambient.contains(&id);
                uses.any(|how| how == MemberUse::Definition || (is_ambient && member.fits(how)))
            }
            // The standard library may call any method of its own traits.
            Role::Implements(_) => {
                declarations.is_empty()
                    || declarations.iter().any(|d| self.live.members.contains(d))
            }
        }
    }

    /// Where the bundled trait that `block` implements declares `member`.
    fn declarations(&self, block: &Block, member: &Member) -> Vec<(ItemId, usize)> {
        let name = member.name.as_deref().unwrap_or_default();
        let in_trait = |id| {
            let positions = self
                .blocks
                .get(&id)
                .into_iter()
                .flat_map(|t| t.positions_of(name));
            positions.map(move |position| (id, position))
        };
        block.traits().into_iter().flat_map(in_trait).collect()
    }

    /// Keeps the members of the trait `id` that fit, and tells whether it may have one.
    fn keep_fitting(&mut self, id: ItemId, name: &str, how: MemberUse) -> bool {
        let Some(block) = self.blocks.get(&id) else {
            return false;
        };
        let mut fits = block.has_macro_members;
        for position in block
            .positions_of(name)
            .filter(|&at| block.members[at].fits(how))
        {
            self.keep_member(id, position);
            fits = true;
        }
        fits
    }

    fn traits_in_scope(&mut self, module: ModuleId) -> Rc<[Resolution]> {
        if let Some(traits) = self.uses.traits_in_scope.get(&module) {
            return traits.clone();
        }
        let traits = self.traits_among(self.resolver.types_in(module, Some(module)));
        self.uses
            .traits_in_scope
            .entry(module)
            .or_insert(traits.into())
            .clone()
    }

    fn traits_among(&self, mut types: Vec<Resolution>) -> Vec<Resolution> {
        types.retain(|found| match found.target {
            Target::Item(id) => self.blocks.contains_key(&id),
            Target::Module(_) => false,
            Target::Standard => self.standard_name(found).is_none_or(standard::may_be_trait),
            Target::Unknown => true,
        });
        types
    }

    /// What the standard library calls the imported item `found`, whatever it was renamed to.
    fn standard_name(&self, found: &Resolution) -> Option<&'p str> {
        let program = self.program;
        let mut imports = found.via.iter().filter_map(|&id| match &program[id].kind {
            Kind::Import(_, leaf) if leaf.name.is_some() => Some(leaf.path.last()),
            _ => None,
        });
        // Modules on the way are lower-case; the first other name is the original.
        let name = imports
            .clone()
            .find(|name| name.starts_with(char::is_uppercase));
        name.or(imports.next_back())
            .filter(|_| found.target == Target::Standard)
    }
}
