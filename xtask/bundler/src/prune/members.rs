//! Keeping methods and associated constants.
//!
//! Without types, a name may mean any member of that name whose type or trait is live.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::blocks::{Block, Form, Member, Role};
use super::search::{Search, Sight};
use super::{Piece, standard};
use crate::model::graph::CrateId;
use crate::model::program::{ItemId, Kind, ModuleId};
use crate::model::resolution::{Resolution, Target};
use crate::read::names::MemberUse;

#[derive(Default)]
pub struct Uses {
    by_name: HashMap<String, HashSet<(MemberUse, CrateId, Sight)>>,
    traits_in_scope: HashMap<ModuleId, Rc<[Resolution]>>,
}

impl<'p> Search<'_, 'p, '_> {
    /// Notes that the code being read, in `module`, uses `members`.
    pub(super) fn use_members(&mut self, module: ModuleId, members: &HashSet<(String, MemberUse)>) {
        for (name, used) in members {
            let uses = self.uses.by_name.entry(name.clone()).or_default();
            uses.insert((*used, self.program[module].krate, self.sight));
        }
        if !members.is_empty() {
            let in_scope = self.traits_in_scope(module);
            self.keep_lenders(&in_scope, members);
        }
    }

    /// Keeps those of the `traits` in scope that one of `members` may come from.
    pub(super) fn keep_lenders(
        &mut self,
        traits: &[Resolution],
        members: &HashSet<(String, MemberUse)>,
    ) {
        for found in traits {
            let standard = self.standard_name(found);
            let mut is_needed = false;
            for (name, _) in members
                .iter()
                .filter(|(_, used)| *used == MemberUse::Reference)
            {
                is_needed |= match found.item() {
                    Some(id) => self.keep_called(id, name),
                    None => standard.is_none_or(|lender| standard::may_provide(lender, name)),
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
        let mut fits = block.members.iter().any(|member| member.form == Form::Call);
        for at in block.positions_of(name) {
            fits |= self.keep_for(Piece::Member(id, at), self.sight);
        }
        fits
    }

    /// Keeps every member that what is live by now calls for.
    pub(super) fn keep_members(&mut self) {
        for (&id, block) in &self.pruner.blocks {
            let is_open = matches!(block.role, Role::Inherent) && self.are_passed(&block.gates);
            if !is_open && !self.is_live(Piece::Item(id)) {
                continue;
            }
            for (at, member) in block.members.iter().enumerate() {
                let piece = Piece::Member(id, at);
                let declarations = match member.form {
                    Form::Call => self.declarations_for(piece, block),
                    _ => block.declarations(member, &self.pruner.blocks),
                };
                let declared = declarations
                    .iter()
                    .map(|&(id, at)| Piece::Member(id, at))
                    .collect_vec();
                let sight = match (&block.role, member.form) {
                    // What it implements has gone from the trait.
                    _ if !declared.is_empty() && !declared.iter().any(|&it| self.is_live(it)) => {
                        None
                    }
                    (Role::Inherent, Form::Call) => self.sight_of_generated(piece),
                    (Role::Implements(_), _) => {
                        Some(self.sight_in_impl(piece, block, member, &declarations))
                    }
                    (_, Form::Call | Form::Fixed) => Some(Sight::Checked),
                    _ => self.sight_of_uses(id, &member.name),
                };
                if let Some(sight) = sight {
                    self.keep_for(piece, sight);
                }
                if self.is_live(piece) {
                    declared.into_iter().for_each(|it| self.keep(it));
                }
            }
        }
    }

    /// The least that rustc has seen of any live code that may use the member `name` of `id`.
    pub(super) fn sight_of_uses(&self, id: ItemId, name: &str) -> Option<Sight> {
        let (graph, home) = (self.program.graph, self.program.crate_of(id));
        let is_trait = matches!(self.pruner.blocks[&id].role, Role::Trait);
        let sight = |&(how, user, sight): &(MemberUse, CrateId, Sight)| match how {
            _ if !graph.reaches(user, home) => None,
            MemberUse::Definition => is_trait.then_some(sight.max(Sight::Checked)),
            MemberUse::Reference => Some(sight),
        };
        self.uses.by_name.get(name)?.iter().filter_map(sight).max()
    }

    /// How `member` of a live impl of a trait is kept: an override only if it may run.
    fn sight_in_impl(
        &self,
        piece: Piece,
        block: &Block,
        member: &Member,
        declarations: &[(ItemId, usize)],
    ) -> Sight {
        let around = declarations.iter().map(|&(id, at)| Piece::Member(id, at));
        let is_override = match declarations {
            [] => {
                block.traits().next().is_none()
                    && block
                        .header
                        .implemented
                        .as_ref()
                        .is_some_and(|name| standard::is_provided(name, &member.name))
            }
            _ => declarations.iter().all(|(id, at)| {
                matches!(
                    self.pruner.blocks[id].members[*at].form,
                    Form::Function { has_body: true }
                )
            }),
        };
        if around
            .chain([Piece::Item(piece.item())])
            .any(|it| self.exposed.contains(&it))
        {
            Sight::Unseen
        } else if is_override {
            Sight::Traced
        } else {
            Sight::Checked
        }
    }

    fn traits_in_scope(&mut self, module: ModuleId) -> Rc<[Resolution]> {
        if let Some(traits) = self.uses.traits_in_scope.get(&module) {
            return traits.clone();
        }
        let traits: Rc<[_]> = self.traits_in(module, module).into();
        self.uses.traits_in_scope.insert(module, traits.clone());
        traits
    }

    /// What `viewer` sees in `module` that may be a trait.
    pub(super) fn traits_in(&self, module: ModuleId, viewer: ModuleId) -> Vec<Resolution> {
        let mut types = self.pruner.resolver.types_in(module, Some(viewer));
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
