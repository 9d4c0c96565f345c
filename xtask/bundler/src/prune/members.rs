//! Keeping methods and associated constants.
//!
//! Without types, a name may mean any member of that name whose type or trait is live.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::blocks::{Block, Form, Member, Role};
use super::search::{Reach, Search};
use super::{Piece, standard};
use crate::model::graph::CrateId;
use crate::model::program::{ItemId, ModuleId};
use crate::model::resolution::{Resolution, Target};
use crate::read::names::MemberUse;

pub type Members = HashSet<(String, MemberUse)>;

#[derive(Default)]
pub struct Uses {
    by_name: HashMap<String, HashSet<(MemberUse, CrateId, Reach)>>,
    traits_in_scope: HashMap<ModuleId, Rc<[Resolution]>>,
}

impl<'p> Search<'_, 'p, '_> {
    /// Notes that the code being read, in `module`, uses `members`.
    pub(super) fn use_members(&mut self, module: ModuleId, members: &Members) {
        if members.is_empty() {
            return;
        }
        for (name, used) in members {
            let uses = self.uses.by_name.entry(name.clone()).or_default();
            uses.insert((*used, self.program[module].krate, self.reach));
        }
        let known = self.uses.traits_in_scope.get(&module).cloned();
        let traits = known.unwrap_or_else(|| self.traits_in(module, module).into());
        self.keep_traits(&traits, members);
        self.uses.traits_in_scope.insert(module, traits);
    }

    /// Keeps those of the `traits` in scope that one of `members` may come from.
    pub(super) fn keep_traits(&mut self, traits: &[Resolution], members: &Members) {
        let called = members.iter().filter(|it| it.1 == MemberUse::Reference);
        let called: Vec<_> = called.map(|(name, _)| name).collect();
        for found in traits {
            let standard = self.standard_name(found);
            let mut is_needed = false;
            for name in &called {
                is_needed |= match found.item() {
                    Some(id) => self.keep_called(id, name),
                    None => standard.is_none_or(|it| standard::may_provide(it, name)),
                };
            }
            if is_needed {
                self.keep_found(found);
            }
        }
    }

    /// Keeps the members of the trait `id` called `name`, and tells whether it may have one.
    fn keep_called(&mut self, id: ItemId, name: &str) -> bool {
        let block = &self.pruner.blocks[&id];
        let mut fits = block.has_call();
        for member in block.called(name) {
            fits |= self.keep_for(member, self.reach);
        }
        fits
    }

    /// Keeps every member that what is live by now calls for.
    pub(super) fn keep_members(&mut self) {
        for (&id, block) in &self.pruner.blocks {
            let is_inherent = matches!(block.role, Role::Inherent);
            if !(self.live.items.contains(&id) || is_inherent && self.has(&block.prerequisites)) {
                continue;
            }
            for (at, member) in block.members.iter().enumerate() {
                let piece = Piece::Member(id, at);
                let declared = match member.form {
                    Form::Call => self.declarations_for(piece, block),
                    _ => block.declarations(at, &self.pruner.blocks),
                };
                let reach = match (&block.role, &member.name) {
                    // What it implements has gone from the trait.
                    _ if !declared.is_empty() && !declared.iter().any(|&it| self.is_live(it)) => {
                        None
                    }
                    (Role::Inherent, _) if member.form == Form::Call => {
                        self.reach_of_generated(piece)
                    }
                    (Role::Implements(_), _) => Some(self.reach_in_impl(id, member, &declared)),
                    (_, None) => Some(Reach::Named),
                    (_, Some(name)) => self.reach_of_uses(id, name),
                };
                if let Some(reach) = reach {
                    self.keep_for(piece, reach);
                }
                if self.is_live(piece) {
                    declared.into_iter().for_each(|it| self.keep(it));
                }
            }
        }
    }

    /// The widest reach of any live code that may use the member `name` of `id`.
    pub(super) fn reach_of_uses(&self, id: ItemId, name: &str) -> Option<Reach> {
        let (graph, home) = (self.program.graph, self.program.crate_of(id));
        let is_trait = || self.pruner.blocks[&id].is_trait();
        let reach = |&(how, user, reach): &(MemberUse, CrateId, Reach)| match how {
            _ if !graph.reaches(user, home) => None,
            MemberUse::Definition => is_trait().then_some(reach.max(Reach::Named)),
            MemberUse::Reference => Some(reach),
        };
        self.uses.by_name.get(name)?.iter().filter_map(reach).max()
    }

    /// How `member` of the live impl `id` of a trait is kept: an override only if it may run.
    fn reach_in_impl(&self, id: ItemId, member: &Member, declared: &[Piece]) -> Reach {
        let block @ Block { header, .. } = &self.pruner.blocks[&id];
        let has_body = |it: &Piece| it.function(self.program).is_some_and(|f| f.body.is_some());
        let is_override = match (&header.implemented, &member.name) {
            _ if !declared.is_empty() => declared.iter().all(has_body),
            (Some(implemented), Some(name)) if block.traits().next().is_none() => {
                standard::is_provided(implemented, name)
            }
            _ => false,
        };
        let is_exposed = |it: &Piece| self.exposed.contains(it);
        if is_exposed(&Piece::Item(id)) || declared.iter().any(is_exposed) {
            Reach::Possible
        } else if is_override {
            Reach::Called
        } else {
            Reach::Named
        }
    }

    /// What `viewer` sees in `module` that may be a trait.
    pub(super) fn traits_in(&self, module: ModuleId, viewer: ModuleId) -> Vec<Resolution> {
        let mut types = self.pruner.resolver.types_in(module, viewer);
        types.retain(|found| match found.target {
            Target::Item(id) => self.pruner.blocks.contains_key(&id),
            Target::Module(_) => false,
            Target::Standard | Target::Unknown => true,
        });
        types
    }

    /// What the standard library calls the imported item `found`, whatever it was renamed to.
    fn standard_name(&self, found: &Resolution) -> Option<&'p str> {
        let program = self.program;
        let imports = found.via.iter().filter_map(|&id| program.import(id));
        let named = imports.filter(|leaf| leaf.name.is_some());
        let mut imports = named.map(|leaf| leaf.path.last());
        // Modules on the way are lower-case; the first other name is the original.
        let name = (imports.clone()).find(|name| name.starts_with(char::is_uppercase));
        name.or(imports.next_back())
            .filter(|_| found.target == Target::Standard)
    }
}
