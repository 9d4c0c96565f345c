//! Keeping impls of traits, written or derived.
//!
//! Nothing names an impl. It stays if one of its functions runs, if unseen code may use it, or if
//! it is likely to be needed for a bound; what this misses, rustc asks for.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::blocks::{self, Block, Form, Member, Role};
use super::gates::Gate;
use super::header::Header;
use super::search::{Search, Sight};
use super::{Piece, derives, standard};
use crate::model::program::{ItemId, Program};
use crate::model::tokens::name;

pub struct Implementation {
    pub piece: Piece,
    pub header: Header,
    gates: Vec<Gate>,
}

impl Implementation {
    pub fn all(program: &Program, blocks: &BTreeMap<ItemId, Block>) -> Vec<Self> {
        let written = blocks
            .iter()
            .filter(|(_, block)| matches!(block.role, Role::Implements(_)));
        let written = written.map(|(&id, block)| Self {
            piece: Piece::Item(id),
            header: block.header.clone(),
            gates: block.gates.clone(),
        });
        let types = program
            .item_ids()
            .filter_map(|id| Some((id, derives::of(blocks::plain(program, id)?)?)));
        let derived = types.flat_map(|(id, (ident, traits))| {
            traits.into_iter().map(move |implemented| Self {
                piece: Piece::Derive(id, implemented),
                header: Header {
                    implemented: Some(implemented.into()),
                    argument: None,
                    owner: Some(name(ident)),
                },
                gates: vec![vec![id]],
            })
        });
        written.chain(derived).collect()
    }
}

impl Search<'_, '_, '_> {
    /// Keeps every impl that what is live by now calls for.
    pub(super) fn keep_implementations(&mut self) {
        let pruner = self.pruner;
        let open = pruner
            .implementations
            .iter()
            .filter(|it| self.is_live(it.piece) || self.are_passed(&it.gates));
        let open = open.collect_vec();
        loop {
            let before = (self.live.pieces.len(), self.implied.count());
            let kept = open
                .iter()
                .filter(|it| self.is_live(it.piece))
                .map(|it| &it.header)
                .collect();
            for it in &open {
                let is_exposed = it
                    .gates
                    .iter()
                    .flatten()
                    .any(|&id| self.exposed.contains(&Piece::Item(id)));
                if is_exposed || !pruner.evidence.is_trusted {
                    self.keep_for(it.piece, Sight::Unseen);
                } else if self.is_live(it.piece) || self.is_expected(it, &kept) {
                    self.keep(it.piece);
                } else {
                    self.live.withheld.insert(it.piece);
                    continue;
                }
                self.note_implied(it);
            }
            if before == (self.live.pieces.len(), self.implied.count()) {
                return;
            }
        }
    }

    pub(super) fn are_passed(&self, gates: &[Gate]) -> bool {
        gates
            .iter()
            .all(|gate| gate.iter().any(|id| self.live.items.contains(id)))
    }

    /// Whether the bundle is likely to need `it`, given the headers of the impls that are `kept`.
    fn is_expected(&self, it: &Implementation, kept: &HashSet<&Header>) -> bool {
        let evidence = &self.pruner.evidence;
        if evidence.needed.contains(&it.piece) {
            return true;
        }
        // Another target uses its own version of what this one does.
        if evidence.is_off(self.program, it.piece) {
            return kept.contains(&it.header);
        }
        let block = self.pruner.blocks.get(&it.piece.item());
        if evidence.implemented.has_one_for(&it.header) || self.implied.has_one_for(&it.header) {
            return true;
        }
        let implemented = it.header.implemented.as_deref().unwrap_or_default();
        match block.and_then(|block| block.traits().next()) {
            Some(id) => self.is_without_trace(id),
            None => {
                let is_kept = |&name: &&str| kept.contains(&it.header.with_trait(name));
                let supertraits = standard::supertraits(implemented)
                    .iter()
                    .filter(|name| !standard::is_marker(name));
                implemented == "Copy"
                    || (standard::is_marker(implemented) && supertraits.into_iter().all(is_kept))
            }
        }
    }

    /// Whether the impls of the trait `id` can matter without any function of theirs running.
    fn is_without_trace(&self, id: ItemId) -> bool {
        let Some(block) = self.pruner.blocks.get(&id) else {
            return true;
        };
        let is_of_functions = |member: &Member| member.is_function() || member.form == Form::Call;
        let live = |at| {
            self.is_live(Piece::Member(id, at))
                .then_some(&block.members[at])
        };
        let live = (0..block.members.len()).filter_map(live).collect_vec();
        !block.members.iter().any(is_of_functions)
            || (live.iter().any(|it| it.form == Form::Constant)
                && !live.into_iter().any(is_of_functions))
    }

    /// Notes the impls that the kept `it` cannot compile without.
    fn note_implied(&mut self, it: &Implementation) {
        let (program, header) = (self.program, &it.header);
        let implemented = header.implemented.as_deref().unwrap_or_default();
        for name in standard::supertraits(implemented) {
            self.implied.add(header.with_trait(name));
        }
        match (blocks::plain(program, it.piece.item()), it.piece) {
            (Some(item), Piece::Derive(..)) => {
                for field in blocks::header_mentions(item).paths {
                    self.implied.add(Header {
                        owner: Some(field.last().into()),
                        ..header.clone()
                    });
                }
            }
            (Some(syn::Item::Impl(block)), _) => {
                let traits = self.pruner.blocks[&it.piece.item()].traits();
                let bounds = traits.flat_map(|id| match blocks::plain(program, id) {
                    Some(syn::Item::Trait(it)) => it.supertraits.iter().collect(),
                    _ => Vec::new(),
                });
                for bound in bounds {
                    if let syn::TypeParamBound::Trait(bound) = bound {
                        self.implied
                            .add(Header::new(&block.self_ty, bound.path.segments.last()));
                    }
                }
            }
            _ => {}
        }
    }
}
