//! Which calls a bundle holds as written, and which as their expansions.

use itertools::Itertools;
use syn::visit_mut::VisitMut;

use super::fragments::Unseal;
use crate::model::program::{ItemId, Kind, Program};

/// Whether it is a call that a `macro_rules!` of the program has expanded.
pub fn is_expanded(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(_, Some(expansion)) if expansion.macros.iter().any(|found| found.is_bundled()))
}

/// Whether the bundle would hold the text of `id`, and not a call that generates it.
pub fn is_printed(program: &Program, id: ItemId) -> bool {
    program.enclosing_call(id).is_none()
}

/// `id`, the call that generated it, and so on outwards.
pub fn calls_around(program: &Program, id: ItemId) -> impl Iterator<Item = ItemId> {
    std::iter::successors(Some(id), |&id| program[id].origin.call)
}

/// Has the bundle hold the expansion of every call around `id`, and of `id` if it is one.
pub fn inline(program: &mut Program, id: ItemId) {
    for id in calls_around(program, id).collect_vec() {
        if is_expanded(&program[id].kind)
            && let Kind::Call(_, slot) = &mut program[id].kind
            && let Some(expansion) = slot.take()
        {
            program[id].kind = Kind::Inlined(expansion);
        }
    }
}

/// Makes the fragments in `id` fit for printing, if it will be printed.
pub fn unseal(program: &mut Program, id: ItemId) {
    if is_printed(program, id) {
        match &mut program[id].kind {
            Kind::Plain(item) => Unseal.visit_item_mut(item),
            Kind::Call(call, _) => Unseal.visit_item_macro_mut(call),
            Kind::MacroRules(rules) => Unseal.visit_item_macro_mut(&mut rules.syntax),
            _ => {}
        }
    }
}
