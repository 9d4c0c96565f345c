//! The members that a macro call writes into an impl, where the call is not expanded.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Piece;
use super::blocks::{Block, Form};
use super::search::{Reach, Search};
use crate::model::program::{ItemId, Kind};
use crate::model::resolution::{Namespace, Resolution};
use crate::model::tokens::{self, Tokens, name};
use crate::read::names::{Mentions, Resolver};

/// What a call may name its members: any word of its arguments, and any that follows `fn` or
/// `const` in the rules that it leads to.
pub struct Names {
    pub words: HashSet<String>,
    are_functions: bool,
}

pub fn all(resolver: &Resolver, blocks: &BTreeMap<ItemId, Block>) -> HashMap<Piece, Names> {
    let mut all = HashMap::new();
    for block in blocks.values().filter(|it| !it.is_trait()) {
        for (piece, member) in block.pieces().zip(&block.members) {
            if member.form == Form::Call {
                all.insert(piece, names_of(resolver, piece));
            }
        }
    }
    all
}

fn names_of(resolver: &Resolver, call: Piece) -> Names {
    let program = resolver.program;
    let (mut words, mut are_functions) = (HashSet::new(), true);
    let (mut unread, mut seen) = (vec![(call.tokens(program), true)], HashSet::new());
    while let Some((code, is_arguments)) = unread.pop() {
        tokens::walk(code, &mut |tokens, at| {
            are_functions &= !tokens.is_any_word(at, &["const", "type"]);
            if is_arguments || tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]) {
                words.extend(tokens.ident(at).map(name));
            }
            if let Some((path, end)) = Mentions::path_at(tokens, at)
                && let Some((_, arguments)) = tokens.macro_call(end - 1)
            {
                let found = resolver.path(&program[call.item()].origin, &path, Namespace::Macro);
                for id in found.iter().filter_map(Resolution::item) {
                    if let Kind::MacroRules(rules) = &program[id].kind {
                        unread.extend((!is_arguments).then(|| (arguments.stream(), true)));
                        let rules = &rules.syntax.mac.tokens;
                        unread.extend(seen.insert(id).then(|| (rules.clone(), false)));
                    }
                }
            }
        });
    }
    Names {
        words,
        are_functions,
    }
}

impl Search<'_, '_, '_> {
    /// The functions of bundled traits that the macro `call` in `block` may implement, if it is
    /// sure to write nothing else.
    pub(super) fn declarations_for(&self, call: Piece, block: &Block) -> Vec<Piece> {
        let (mut declarations, names) = (Vec::new(), self.pruner.generated.get(&call));
        for implemented in block.traits().filter_map(|id| self.pruner.blocks.get(&id)) {
            if let Some(names) = names.filter(|it| it.are_functions && !implemented.has_call()) {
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
        reach.filter(|&reach| reach > Reach::Called || !names.are_functions)
    }
}
