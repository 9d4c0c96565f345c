//! The names in code that parses.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::{self, Visit};

use super::{Indirection, MemberUse, Mentions};
use crate::model::path::{Path, UseLeaf};
use crate::model::tokens::name;

impl Mentions {
    fn note_member(&mut self, ident: &syn::Ident, how: MemberUse) {
        self.members.insert((name(ident), how));
    }

    /// The `name` of `<Type>::name` belongs to no module.
    fn note_qualified(&mut self, qualifier: &Option<syn::QSelf>, path: &syn::Path) {
        let start = qualifier.as_ref().map_or(usize::MAX, |it| it.position);
        for member in path.segments.iter().skip(start) {
            self.note_member(&member.ident, MemberUse::Reference);
        }
    }

    pub(super) fn note_import(&mut self, statement: &syn::Item) {
        match statement {
            syn::Item::Use(statement) => self.imports.extend(UseLeaf::all_of(statement)),
            syn::Item::ExternCrate(statement) => {
                let path = Path::global(name(&statement.ident));
                let alias = (statement.rename.as_ref()).map_or(&statement.ident, |it| &it.1);
                self.imports.push(UseLeaf::named(path, name(alias)));
            }
            _ => {}
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.insert(path.into());
        visit::visit_path(self, path);
    }

    fn visit_expr_path(&mut self, value: &syn::ExprPath) {
        self.note_qualified(&value.qself, &value.path);
        visit::visit_expr_path(self, value);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.note_member(&call.method, MemberUse::Reference);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        if pattern.by_ref.is_none() && pattern.mutability.is_none() && pattern.subpat.is_none() {
            self.paths.insert(Path::single(name(&pattern.ident)));
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if let syn::Stmt::Item(syn::Item::Mod(_)) = statement {
            self.indirections.insert(Indirection::LocalModule);
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.note_import(item);
        match item {
            syn::Item::Macro(rules) if rules.ident.is_some() => {
                rules.attrs.iter().for_each(|it| self.visit_attribute(it));
                self.scan_rules(rules.mac.tokens.clone());
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for member in &block.items {
            match member {
                syn::ImplItem::Fn(it) => self.note_member(&it.sig.ident, MemberUse::Definition),
                syn::ImplItem::Const(it) => self.note_member(&it.ident, MemberUse::Definition),
                _ => {}
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(call.to_token_stream(), false);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.attribute(attribute.meta.to_token_stream(), false);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Syntax that syn leaves as it is.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.scan(tokens.clone(), false);
    }
}
