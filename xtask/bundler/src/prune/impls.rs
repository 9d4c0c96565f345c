//! Keeping impls of traits, written or derived.
//!
//! Nothing names an impl. It stays if one of its functions runs, if another build may use it, or
//! if it is likely to be needed for a bound; what this misses, rustc asks for.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::blocks::{self, Block, Form, Role};
use super::header::Header;
use super::piece::Piece;
use super::prerequisites::Definitions;
use super::search::{Reach, Search};
use super::{derives, standard};
use crate::model::program::{ItemId, Program};
use crate::model::tokens::name;

pub struct Implementation {
    pub piece: Piece,
    pub header: Header,
    prerequisites: Vec<Definitions>,
}

impl Implementation {
    pub fn all(program: &Program, blocks: &BTreeMap<ItemId, Block>) -> Vec<Self> {
        let impls = blocks
            .iter()
            .filter(|it| matches!(it.1.role, Role::Implements(_)));
        let written = impls.map(|(&id, block)| Self {
            piece: Piece::Item(id),
            header: block.header.clone(),
            prerequisites: block.prerequisites.clone(),
        });
        let derived = program.item_ids().filter_map(|id| {
            let (ident, traits) = derives::of(program.plain(id)?)?;
            Some(traits.into_iter().map(move |implemented| Self {
                piece: Piece::Derive(id, implemented),
                header: Header::derived(implemented, name(ident)),
                prerequisites: vec![vec![id]],
            }))
        });
        written.chain(derived.flatten()).collect()
    }
}

impl Search<'_, '_, '_> {
    /// Keeps every impl that what is live by now calls for.
    pub(super) fn keep_implementations(&mut self) {
        let all = self.pruner.implementations.iter();
        let open = all.filter(|it| self.has(&it.prerequisites) || self.is_live(it.piece));
        let open = open.collect_vec();
        loop {
            let before = (self.live.pieces.len(), self.implied.count());
            let kept = open.iter().filter(|it| self.is_live(it.piece));
            let kept = kept.map(|it| &it.header).collect();
            for it in &open {
                self.keep_destructor(it);
                let is_exposed = |&id: &ItemId| self.exposed.contains(&Piece::Item(id));
                if self.kept.by_name || it.prerequisites.iter().flatten().any(is_exposed) {
                    self.keep_for(it.piece, Reach::Possible);
                } else if self.is_live(it.piece) || self.is_expected(it, &kept) {
                    self.keep(it.piece);
                } else {
                    self.live.withheld.insert(it.piece);
                    continue;
                }
                if self.implying.insert(it.piece) {
                    self.note_implied(it);
                }
            }
            if before == (self.live.pieces.len(), self.implied.count()) {
                return;
            }
        }
    }

    /// rustc was asked about a build that aborts on a panic. A destructor that it did not name may
    /// still run while unwinding, and do anything then.
    fn keep_destructor(&mut self, it: &Implementation) {
        let pruner = self.pruner;
        let block = pruner.blocks.get(&it.piece.item());
        let block = block.filter(|_| it.header.trait_name() == "Drop");
        let functions = block.into_iter().flat_map(Block::pieces);
        for function in functions.filter(|&piece| !pruner.running.has(piece)) {
            self.keep_for(function, Reach::Possible);
        }
    }

    /// Whether all the `prerequisites` are live.
    pub(super) fn has(&self, prerequisites: &[Definitions]) -> bool {
        let is_live = |id| self.live.items.contains(id);
        prerequisites.iter().all(|it| it.iter().any(is_live))
    }

    /// Whether the bundle is likely to need `it`, given the headers of the impls that are `kept`.
    fn is_expected(&self, it: &Implementation, kept: &HashSet<&Header>) -> bool {
        if self.is_needed(it.piece) {
            return true;
        }
        // Another target uses its own version of what this one does.
        if self.is_skipped(it.piece) {
            return kept.contains(&it.header);
        }
        let running = &self.pruner.running.impls;
        if running.has_one_for(&it.header) || self.implied.has_one_for(&it.header) {
            return true;
        }
        let block = self.pruner.blocks.get(&it.piece.item());
        if let Some(id) = block.and_then(|block| block.traits().next()) {
            return self.is_without_trace(id);
        }
        let implemented = it.header.trait_name();
        let is_met =
            |name: &&str| standard::is_marker(name) || kept.contains(&it.header.with_trait(name));
        implemented == "Copy"
            || (standard::is_marker(implemented)
                && standard::supertraits(implemented).iter().all(is_met))
    }

    /// Whether the impls of the trait `id` can matter without any function of theirs running.
    fn is_without_trace(&self, id: ItemId) -> bool {
        let Some(block) = self.pruner.blocks.get(&id) else {
            return true;
        };
        let (mut has_functions, mut has_live_constant) = (false, false);
        for (piece, member) in block.pieces().zip(&block.members) {
            match member.form {
                Form::Function | Form::Call if self.is_live(piece) => return false,
                Form::Function | Form::Call => has_functions = true,
                Form::Constant => has_live_constant |= self.is_live(piece),
                Form::Fixed => {}
            }
        }
        !has_functions || has_live_constant
    }

    /// Notes the impls that the kept `it` cannot compile without.
    fn note_implied(&mut self, it: &Implementation) {
        let (program, id, header) = (self.program, it.piece.item(), &it.header);
        for name in standard::supertraits(header.trait_name()) {
            self.implied.add(header.with_trait(name));
        }
        match (program.plain(id), it.piece) {
            (Some(item), Piece::Derive(_, implemented)) => {
                for field in blocks::header_mentions(item).paths {
                    let of_field = Header::derived(implemented, field.last().into());
                    self.implied.add(of_field);
                }
            }
            (Some(syn::Item::Impl(block)), _) => {
                for implemented in self.pruner.blocks[&id].traits() {
                    let Some(syn::Item::Trait(implemented)) = program.plain(implemented) else {
                        continue;
                    };
                    for bound in &implemented.supertraits {
                        if let syn::TypeParamBound::Trait(bound) = bound {
                            let last = bound.path.segments.last();
                            self.implied.add(Header::new(&block.self_ty, last));
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
