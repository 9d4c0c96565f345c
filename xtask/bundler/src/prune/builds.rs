//! What the builds that rustc was asked about leave out, and another compiler may not.

use std::collections::HashSet;

use proc_macro2::TokenStream;

use super::Piece;
use crate::model::program::{ItemId, Program};
use crate::model::tokens::{Tokens, any};
use crate::read::configure::predicate::holds;
use crate::read::configure::strip::cfg_predicate;
use crate::read::names::attributes::conditions;

pub struct Builds {
    /// What `rustc --print cfg` says of each.
    cfgs: Vec<HashSet<String>>,
    skipped: HashSet<ItemId>,
}

impl Builds {
    pub fn new(program: &Program, cfgs: Vec<HashSet<String>>) -> Self {
        let skipped = HashSet::new();
        let mut builds = Self { cfgs, skipped };
        for id in program.item_ids() {
            if !conditions(program, id).iter().all(|it| builds.meet(it)) {
                builds.skipped.insert(id);
            }
        }
        builds
    }

    /// Whether a cfg that is left to the judge turns `piece` off in all of them.
    pub fn skip(&self, program: &Program, piece: Piece) -> bool {
        let attributes = piece.function(program).map_or(&[][..], |it| it.attributes);
        let mut own = attributes.iter().filter_map(cfg_predicate);
        self.skipped.contains(&piece.item()) || own.any(|it| !self.meet(&it))
    }

    /// Whether code under `predicate` may be off in all of them, and on in another build.
    pub fn may_miss(&self, predicate: &TokenStream) -> bool {
        any(predicate.clone(), |tokens, at| tokens.is_punct(at, '$'))
            || (predicate.to_string() != "any ()" && !self.meet(predicate))
    }

    fn meet(&self, predicate: &TokenStream) -> bool {
        self.cfgs.iter().any(|it| holds(predicate.clone(), it))
    }
}
