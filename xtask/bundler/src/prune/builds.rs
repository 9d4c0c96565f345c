//! What the builds that rustc was asked about leave out, and another compiler may not.

use std::collections::HashSet;

use proc_macro2::TokenStream;

use super::blocks::header_mentions;
use super::header::head;
use super::piece::Piece;
use crate::model::program::{ItemId, Program};
use crate::model::tokens::has_variable;
use crate::read::configure::predicate::holds;
use crate::read::configure::strip::cfg_predicate;
use crate::read::names::attributes::conditions;

pub struct Builds {
    /// What `rustc --print cfg` says of each.
    cfgs: Vec<HashSet<String>>,
    skipped: HashSet<ItemId>,
}

/// The constants like `const LOCAL: bool = cfg!(…)`, which may differ in another build.
pub fn switches(program: &Program) -> HashSet<ItemId> {
    let is_switch = |&id: &ItemId| match program.plain(id) {
        Some(item @ syn::Item::Const(constant)) if head(&constant.ty) == "bool" => {
            program[id].origin.is_conditional || !header_mentions(item).questions.is_empty()
        }
        _ => false,
    };
    program.item_ids().filter(is_switch).collect()
}

impl Builds {
    pub fn new(program: &Program, cfgs: Vec<HashSet<String>>) -> Self {
        let is_met = |predicate: &TokenStream| meet(&cfgs, predicate);
        let is_skipped = |&id: &ItemId| !conditions(program, id).iter().all(is_met);
        let skipped = program.item_ids().filter(is_skipped).collect();
        Self { cfgs, skipped }
    }

    /// Whether a cfg that is left to the judge turns `piece` off in all of them.
    pub fn skip(&self, program: &Program, piece: Piece) -> bool {
        let is_unmet =
            |attribute| cfg_predicate(attribute).is_some_and(|it| !meet(&self.cfgs, &it));
        self.skipped.contains(&piece.item())
            || (matches!(piece, Piece::Member(..))
                && (piece.function(program)).is_some_and(|it| it.attributes.iter().any(is_unmet)))
    }

    /// Whether code under `predicate` may be off in all of them, and on in another build.
    pub fn may_miss(&self, predicate: &TokenStream) -> bool {
        has_variable(predicate.clone())
            || (predicate.to_string() != "any ()" && !meet(&self.cfgs, predicate))
    }
}

fn meet(builds: &[HashSet<String>], predicate: &TokenStream) -> bool {
    builds.iter().any(|cfgs| holds(predicate.clone(), cfgs))
}
