//! Keeping a closure's hold on a whole variable, where edition 2021 would take a part of it.
//!
//! rustc's lint passes over fields that are `Copy`, although their owner is then dropped at
//! another time, and it never sees a macro that only other crates expand.

use std::collections::HashSet;

use itertools::Itertools;
use syn::visit::{self, Visit};
use syn::{Expr, ExprClosure, Ident, Pat};

use crate::edition::edits::{Edits, bytes};
use crate::edition::syntax;

pub fn capture_whole(text: &str) -> Edits {
    let mut closures = Closures {
        text,
        ..Closures::default()
    };
    syntax::visit(text, &mut closures);
    closures.edits
}

#[derive(Default)]
struct Closures<'t> {
    text: &'t str,
    /// Those bound so far in the blocks around this point.
    variables: HashSet<Ident>,
    is_exported: bool,
    edits: Edits,
}

impl Closures<'_> {
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.variables.clone();
        visit(self);
        self.variables = outer;
    }

    /// The statement that makes a closure take all of `owner`.
    fn mention(&self, owner: &Ident) -> Option<String> {
        let written = &self.text[bytes(owner)];
        match syntax::fragment_kind(owner).as_deref() {
            None if owner != "self" && !self.variables.contains(owner) => None,
            None | Some("ident") => Some(format!("let _ = &{written}; ")),
            // It must be neither evaluated nor moved a second time.
            Some("expr") => Some(format!("if false {{ let _ = &{written}; loop {{}} }} ")),
            Some(_) => None,
        }
    }
}

impl Visit<'_> for Closures<'_> {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let is_exported = item.attrs.iter().any(|a| a.path().is_ident("macro_export"));
        let outer = self.is_exported;
        self.is_exported |= is_exported;
        self.scoped(|closures| closures.visit_macro(&item.mac));
        self.is_exported = outer;
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.scoped(|closures| visit::visit_item_fn(closures, function));
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.scoped(|closures| visit::visit_impl_item_fn(closures, function));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|closures| visit::visit_block(closures, block));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.clone());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_closure(&mut self, closure: &ExprClosure) {
        let mut parts = UsedInPart::default();
        if closure.capture.is_some() || self.is_exported {
            parts.visit_expr_closure(closure);
        }
        let owners = parts.owners.iter().unique();
        let mentions: String = owners.filter_map(|owner| self.mention(owner)).collect();
        if !mentions.is_empty() {
            self.edits.before(&closure.body, format!("{{ {mentions}"));
        }
        self.scoped(|closures| visit::visit_expr_closure(closures, closure));
        if !mentions.is_empty() {
            self.edits.after(&closure.body, " }");
        }
    }
}

/// Finds the names from outside a closure of which it may use only a part.
#[derive(Default)]
struct UsedInPart {
    own: HashSet<Ident>,
    owners: Vec<Ident>,
}

impl UsedInPart {
    fn note(&mut self, owner: &Expr) {
        if let Expr::Path(owner) = owner {
            let name = owner.path.get_ident();
            let outer = name.filter(|name| !self.own.contains(name));
            self.owners.extend(outer.cloned());
        }
    }
}

impl Visit<'_> for UsedInPart {
    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.own.insert(pattern.ident.clone());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_field(&mut self, field: &syn::ExprField) {
        self.note(&field.base);
        self.visit_expr(&field.base);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            if let Pat::Wild(_) | Pat::Tuple(_) | Pat::Struct(_) | Pat::TupleStruct(_) = local.pat {
                self.note(&init.expr);
            }
            self.visit_local_init(init);
        }
        self.visit_pat(&local.pat);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> String {
        capture_whole(text).apply(text).unwrap()
    }

    #[test]
    fn a_move_closure_takes_the_owner_of_a_field() {
        assert_eq!(
            rewritten("fn f(a: A) { g(move || println!(\"{}\", a.n)); }"),
            "fn f(a: A) { g(move || { let _ = &a; println!(\"{}\", a.n) }); }"
        );
    }

    #[test]
    fn its_own_variables_and_statics_are_not_captured() {
        let text = "fn f(e: E) { g(move || m!(\"\", all.map(|e| e.1), unit.0)); g(|| e.0); }";
        assert_eq!(rewritten(text), text);
    }

    #[test]
    fn every_closure_of_an_exported_macro_counts() {
        let with =
            |body| format!("#[macro_export] macro_rules! m {{ ($a:ident) => {{ {body} }} }}");
        assert_eq!(
            rewritten(&with("|| drop($a.0)")),
            with("|| { let _ = &$a; drop($a.0) }")
        );
    }
}
