//! Keeping a `move` closure's hold on a whole variable, where edition 2021 would take one field.
//!
//! rustc's lint passes over fields that are `Copy`, although their owner is then dropped later.

use std::collections::BTreeSet;

use proc_macro2::Delimiter;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{ExprClosure, Ident, parse_quote};

use crate::model::tokens::{Tokens, walk};

pub struct CaptureWhole;

impl VisitMut for CaptureWhole {
    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        visit_mut::visit_expr_closure_mut(self, closure);
        if closure.capture.is_none() {
            return;
        }
        let mut own = OwnVariables::default();
        own.visit_expr_closure(closure);
        let mut owners = BTreeSet::new();
        walk(closure.body.to_token_stream(), &mut |tokens, at| {
            let is_start = !tokens.follows_dot(at) && !tokens.follows(at, "::");
            let has_field = tokens.tt_len(at + 1) == 1
                && tokens.is_punct(at + 1, '.')
                && tokens.group_in(at + 3, Delimiter::Parenthesis).is_none()
                && !tokens.is_operator(at + 3, "::");
            let is_variable = |name: &&Ident| !name.to_string().starts_with(char::is_uppercase);
            owners.extend(
                tokens
                    .ident(at)
                    .filter(is_variable)
                    .filter(|_| is_start && has_field)
                    .cloned(),
            );
        });
        let captured: Vec<_> = owners.difference(&own.0).collect();
        if !captured.is_empty() {
            let body = &closure.body;
            *closure.body = parse_quote!({ let _ = (#(&#captured),*); #body });
        }
    }
}

#[derive(Default)]
struct OwnVariables(BTreeSet<Ident>);

impl Visit<'_> for OwnVariables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.0.insert(pattern.ident.clone());
        visit::visit_pat_ident(self, pattern);
    }
}
