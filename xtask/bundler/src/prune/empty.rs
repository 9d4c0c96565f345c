//! A last resort for size: emptying the functions that have to exist and never run.
//!
//! A bound may need an impl, and so all its methods, of which the program calls none. They keep
//! their signatures and call a symbol that does not exist. On a target that does reach one, the
//! bundle fails to link instead of going wrong.

use std::collections::HashSet;

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream};
use quote::{ToTokens, quote};

use super::search::{Change, Search};
use super::{Live, Piece, Position};
use crate::model::edition::Edition;
use crate::model::graph::BINARY;
use crate::model::program::{MacroRules, Program};
use crate::model::tokens::{Tokens, has_word, refill};
use crate::model::traverse::rewrite;

/// The braces of `piece`, if it is a function with anything in them.
fn body_of(program: &Program, piece: Piece) -> Option<Position> {
    let block = piece.function(program)?.body?;
    Position::of(block.brace_token.span.join()).filter(|_| !block.stmts.is_empty())
}

impl Search<'_, '_, '_> {
    /// Whether the live `piece` can do without its body, as far as it alone is concerned.
    pub(super) fn may_be_empty(&self, piece: Piece) -> bool {
        let program = self.program;
        // The compiler may need the body of these, to run it or to find a type.
        let is_plain = |it: &syn::Signature| {
            let hides_type = has_word(it.output.to_token_stream(), &["impl"]);
            it.constness.is_none() && it.asyncness.is_none() && !hides_type
        };
        self.pruner.may_empty
            && program.crate_of(piece.item()) != BINARY
            && !self.pruner.running.has(piece)
            && (piece.function(program)).is_some_and(|it| is_plain(it.signature))
            && body_of(program, piece).is_some()
    }

    /// Fills in every body that some copy needs, and notes the others as empty.
    pub(super) fn keep_bodies(&mut self) {
        if !self.pruner.may_empty {
            return;
        }
        let with_body = |&piece: &Piece| Some((body_of(self.program, piece)?, piece));
        let pieces = self.live.pieces.iter();
        let copies = pieces.filter_map(with_body).into_group_map();
        self.live.emptied = HashSet::new();
        for (body, pieces) in copies {
            if pieces.iter().all(|it| self.bodiless.contains(it)) && !self.has_unknown_copies(&body)
            {
                self.live.emptied.insert(body);
                continue;
            }
            for piece in pieces {
                if self.bodiless.remove(&piece) {
                    self.unread.push((piece, Change::GotItsBody));
                }
            }
        }
    }

    /// Whether `body` stands in a macro that is also called inside functions, and not expanded there.
    fn has_unknown_copies(&self, body: &Position) -> bool {
        let called = self
            .bodies
            .keys()
            .flat_map(|&id| self.program.macro_rules(id));
        let mut braces = called.map(MacroRules::span);
        braces.any(|it| it.byte_range().contains(&body.offset) && it.file() == body.file)
    }
}

impl Live {
    /// What the emptied functions call, for the bundle's root, if there are any.
    pub fn dead_end(&self, edition: Edition) -> Option<TokenStream> {
        let unsafety = (edition >= Edition::E2024).then(|| quote!(unsafe));
        (!self.emptied.is_empty()).then(|| {
            quote! {
                fn __cut() -> ! {
                    #unsafety extern "C" { fn this_target_needs_code_that_the_bundler_cut() -> !; }
                    unsafe { this_target_needs_code_that_the_bundler_cut() }
                }
            }
        })
    }

    /// `code`, already moved into the bundle, with those functions emptied.
    pub fn with_empty_bodies(&self, code: TokenStream) -> TokenStream {
        rewrite(code, &mut |tokens, at| {
            let body = tokens.group_in(at, Delimiter::Brace)?;
            let is_emptied = self.emptied.contains(&Position::of(body.span())?);
            is_emptied.then(|| (refill(body, quote!(crate::__cut())).into(), 1))
        })
    }
}
