//! The members that a macro call writes into an impl, where the call is not expanded.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Piece;
use super::blocks::{Block, Form, Role};
use super::search::{Search, Sight};
use crate::model::program::{ItemId, Kind};
use crate::model::resolution::{Namespace, Resolution};
use crate::model::tokens::{self, Tokens, name};
use crate::read::names::{Mentions, Resolver};

/// What a call may name its members: any word of its arguments, and any that follows `fn` or
/// `const` in the rules that it leads to.
#[derive(Default)]
pub struct Names {
    pub words: HashSet<String>,
    are_functions: bool,
}

pub fn all(resolver: &Resolver, blocks: &BTreeMap<ItemId, Block>) -> HashMap<Piece, Names> {
    let impls = blocks
        .iter()
        .filter(|(_, block)| !matches!(block.role, Role::Trait));
    let calls = impls.flat_map(|(&id, block)| {
        let positions = (0..block.members.len()).filter(|&at| block.members[at].form == Form::Call);
        positions.map(move |at| Piece::Member(id, at))
    });
    calls
        .map(|call| (call, Names::of(resolver, call)))
        .collect()
}

impl Names {
    fn of(resolver: &Resolver, call: Piece) -> Self {
        let program = resolver.program;
        let mut names = Self {
            words: HashSet::new(),
            are_functions: true,
        };
        let (mut unread, mut seen) = (vec![(call.tokens(program), true)], HashSet::new());
        while let Some((code, is_arguments)) = unread.pop() {
            tokens::walk(code, &mut |tokens, at| {
                names.are_functions &= !tokens.is_any_word(at, &["const", "type"]);
                let is_defined = tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]);
                names.words.extend(
                    tokens
                        .ident(at)
                        .filter(|_| is_arguments || is_defined)
                        .map(name),
                );
                if let Some((path, end)) = Mentions::path_at(tokens, at)
                    && let Some((_, arguments)) = tokens.macro_call(end - 1)
                {
                    let found =
                        resolver.path(&program[call.item()].origin, &path, Namespace::Macro);
                    for id in found.iter().filter_map(Resolution::item) {
                        if let Kind::MacroRules(rules) = &program[id].kind {
                            unread.extend((!is_arguments).then(|| (arguments.stream(), true)));
                            unread.extend(
                                seen.insert(id)
                                    .then(|| (rules.syntax.mac.tokens.clone(), false)),
                            );
                        }
                    }
                }
            });
        }
        names
    }
}

impl Search<'_, '_, '_> {
    /// The functions of bundled traits that the macro `call` in `block` may implement, if it is
    /// sure to write nothing else.
    pub(super) fn declarations_for(&self, call: Piece, block: &Block) -> Vec<(ItemId, usize)> {
        let names = self
            .pruner
            .generated
            .get(&call)
            .filter(|it| it.are_functions);
        let traits = block
            .traits()
            .filter_map(|id| self.pruner.blocks.get_key_value(&id));
        let known = traits.filter(|(_, it)| it.members.iter().all(|it| it.form != Form::Call));
        let members = known.flat_map(|(&id, it)| {
            it.members
                .iter()
                .enumerate()
                .map(move |(at, it)| (id, at, it))
        });
        let written =
            members.filter(|(.., it)| names.is_some_and(|names| names.words.contains(&it.name)));
        written.map(|(id, at, _)| (id, at)).collect()
    }

    /// The sight with which to keep the macro `call`, if any of its members is needed.
    pub(super) fn sight_of_generated(&mut self, call: Piece) -> Option<Sight> {
        let (names, evidence) = (&self.pruner.generated[&call], &self.pruner.evidence);
        let sight_of = |name: &String| self.sight_of_uses(call.item(), name);
        let sight = names.words.iter().filter_map(sight_of).max();
        if evidence.needed.contains(&call) || !names.words.is_disjoint(&evidence.unplaced) {
            return sight.max(Some(Sight::Checked));
        }
        self.live.withheld.insert(call);
        sight.filter(|&sight| sight > Sight::Traced || !names.are_functions)
    }
}
