//! The members that a macro call writes into an impl, where the call is not expanded.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Piece;
use super::blocks::{Block, Form};
use super::search::{Reach, Search};
use crate::model::program::ItemId;
use crate::model::resolution::{Namespace, Resolution};
use crate::model::tokens::{self, Tokens, name};
use crate::read::names::{Mentions, Resolver};

/// What a call may name its members: any word of its arguments, and any that follows `fn` or
/// `const` in the rules that it leads to.
#[derive(Default)]
pub struct Names {
    pub words: HashSet<String>,
    /// Whether it may write anything but functions.
    has_others: bool,
}

pub fn all(resolver: &Resolver, blocks: &BTreeMap<ItemId, Block>) -> HashMap<Piece, Names> {
    let impls = blocks.values().filter(|it| !it.is_trait());
    let members = impls.flat_map(|block| block.pieces().zip(&block.members));
    let calls = members.filter(|(_, member)| member.form == Form::Call);
    calls.map(|(it, _)| (it, names_of(resolver, it))).collect()
}

fn names_of(resolver: &Resolver, call: Piece) -> Names {
    let (program, mut names) = (resolver.program, Names::default());
    let (mut unread, mut seen) = (vec![(call.tokens(program), true)], HashSet::new());
    while let Some((code, is_arguments)) = unread.pop() {
        tokens::walk(code, &mut |tokens, at| {
            names.has_others |= tokens.is_any_word(at, &["const", "type"]);
            if is_arguments || tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]) {
                names.words.extend(tokens.ident(at).map(name));
            }
            if let Some((path, end)) = Mentions::path_at(tokens, at)
                && let Some((_, arguments)) = tokens.macro_call(end - 1)
            {
                let found = resolver.path(&program[call.item()].origin, &path, Namespace::Macro);
                for id in found.iter().filter_map(Resolution::item) {
                    if let Some(rules) = program.macro_rules(id) {
                        unread.extend((!is_arguments).then(|| (arguments.stream(), true)));
                        unread.extend(seen.insert(id).then(|| (rules.tokens(), false)));
                    }
                }
            }
        });
    }
    names
}

impl Search<'_, '_, '_> {
    /// The functions of bundled traits that the macro `call` in `block` may implement, if it is
    /// sure to write nothing else.
    pub(super) fn declarations_for(&self, call: Piece, block: &Block) -> Vec<Piece> {
        let (mut declarations, names) = (Vec::new(), self.pruner.generated.get(&call));
        for implemented in block.traits().filter_map(|id| self.pruner.blocks.get(&id)) {
            if let Some(names) = names.filter(|it| !it.has_others && !implemented.has_call()) {
                declarations.extend(names.words.iter().flat_map(|it| implemented.called(it)));
            }
        }
        declarations
    }

    /// The reach with which to keep the macro `call`, if any of its members is needed.
    pub(super) fn reach_of_generated(&mut self, call: Piece) -> Option<Reach> {
        let names = &self.pruner.generated[&call];
        let reach_of = |name: &String| self.reach_of_uses(call.item(), name);
        let reach = names.words.iter().filter_map(reach_of).max();
        if self.is_needed(call) || !names.words.is_disjoint(&self.pruner.running.unplaced) {
            return reach.max(Some(Reach::Named));
        }
        self.live.withheld.insert(call);
        reach.filter(|&reach| reach > Reach::Called || names.has_others)
    }
}
