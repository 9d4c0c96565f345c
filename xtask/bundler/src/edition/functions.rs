//! The functions that an objection is about.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Item;

use super::bundled::Bundled;
use crate::model::sources::Place;
use crate::model::tokens::{Tokens, any, name, walk};

/// Some functions, and every macro that they lead to.
#[derive(Default)]
pub struct Functions {
    pub(super) lines: HashSet<Place>,
    pub(super) code: Vec<TokenStream>,
    /// Those that they call, and those in whose rules they stand.
    pub(super) macros: BTreeSet<String>,
}

impl Functions {
    /// Those of the bundle that have code at a place which `is_meant`.
    pub fn at(bundled: Bundled, is_meant: impl Fn(&Place) -> bool) -> Self {
        let (program, mut found) = (bundled.program, Self::default());
        if program.editions().all(|own| own == program.edition) {
            return found;
        }
        let place = |span| program.sources.place(span);
        let is_meant = |code: &TokenStream| {
            any(code.clone(), |tokens, at| {
                place(tokens[at].span()).is_some_and(|it| is_meant(&it))
            })
        };
        let items = bundled.code.parts.iter().flat_map(|part| part.code());
        let mut pending = (items.filter(is_meant).flat_map(members).filter(is_meant)).collect_vec();
        let mut unseen = bundled.macros();
        while let Some(code) = pending.pop() {
            walk(code.clone(), &mut |tokens, at| {
                found.lines.extend(place(tokens[at].span()));
                let defined = tokens.macro_rules(at).and(tokens.ident(at + 2));
                let called = tokens.macro_call(at).map(|(callee, _)| callee);
                if let Some((name, rules)) = defined
                    .or(called)
                    .and_then(|it| unseen.remove_entry(&name(it)))
                {
                    found.macros.insert(name);
                    pending.extend(rules);
                }
            });
            found.code.push(code);
        }
        found
    }
}

/// The members of an impl or a trait, or else the whole `item`.
fn members(item: TokenStream) -> Vec<TokenStream> {
    match syn::parse2(item.clone()) {
        Ok(Item::Impl(block)) => block.items.iter().map(|it| it.to_token_stream()).collect(),
        Ok(Item::Trait(block)) => block.items.iter().map(|it| it.to_token_stream()).collect(),
        _ => vec![item],
    }
}
