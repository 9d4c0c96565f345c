//! The positions in which a call can be written out, and the macros that are in scope there.

use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt, parse_quote};

use super::{CallWriter, in_place};
use crate::model::path::UseLeaf;
use crate::model::tokens::{Tokens, any};
use crate::read::expand::callees::Call;

impl VisitMut for CallWriter<'_, '_, '_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let (imports, macros) = (self.site.imports.len(), self.site.local_macros.len());
        for statement in &block.stmts {
            if let Stmt::Item(syn::Item::Use(import)) = statement {
                self.site.imports.extend(UseLeaf::all_of(import));
            }
        }
        self.splice(&mut block.stmts, |writer, statement| {
            let made = match statement {
                Stmt::Macro(call) => {
                    writer.statements(&call.mac, &call.attrs, call.semi_token.is_some())
                }
                Stmt::Expr(Expr::Macro(call), end) => {
                    writer.statements(&call.mac, &call.attrs, end.is_some())
                }
                _ => None,
            };
            if made.is_none() {
                writer.visit_stmt_mut(statement);
            }
            made
        });
        if self.surroundings.is_some() && self.site.local_macros.len() > macros {
            drop_uncalled_macros(block);
        }
        self.site.imports.truncate(imports);
        self.site.local_macros.truncate(macros);
    }

    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        match self.site.define(item) {
            Some(defined) => self.names.add(&defined, &item.mac.tokens, false),
            None => self.visit_macro_mut(&mut item.mac),
        }
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        self.splice(&mut block.items, |writer, member| match member {
            syn::ImplItem::Macro(call) => writer.members(&call.mac, &call.attrs),
            _ => None,
        });
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, block: &mut syn::ItemTrait) {
        self.splice(&mut block.items, |writer, member| match member {
            syn::TraitItem::Macro(call) => writer.members(&call.mac, &call.attrs),
            _ => None,
        });
        visit_mut::visit_item_trait_mut(self, block);
    }

    fn visit_item_foreign_mod_mut(&mut self, block: &mut syn::ItemForeignMod) {
        self.writes_all = true;
        self.splice(&mut block.items, |writer, member| match member {
            syn::ForeignItem::Macro(call) => writer.members(&call.mac, &call.attrs),
            _ => None,
        });
        self.writes_all = false;
        visit_mut::visit_item_foreign_mod_mut(self, block);
    }

    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        let Some((_, items)) = &mut module.content else {
            return;
        };
        self.splice(items, |writer, item| {
            let made = match item {
                syn::Item::Macro(call) => writer.members(&call.mac, &call.attrs),
                _ => None,
            };
            if made.is_none() {
                writer.visit_item_mut(item);
            }
            made
        });
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if let Expr::Macro(call) = expression
            && let Some(value) = self.expression(&Call::of(&call.mac))
        {
            let value = in_place(&call.mac, value.into_token_stream());
            *expression = Expr::Group(syn::ExprGroup {
                attrs: std::mem::take(&mut call.attrs),
                group_token: Default::default(),
                expr: parse_quote!(#value),
            });
        } else {
            visit_mut::visit_expr_mut(self, expression);
        }
    }

    fn visit_type_mut(&mut self, ty: &mut syn::Type) {
        if let syn::Type::Macro(call) = ty
            && let Some([(code, _)]) = self.versions(&Call::of(&call.mac)).as_deref()
            && let Ok(elem) = syn::parse2(code.clone())
        {
            *ty = syn::Type::Group(syn::TypeGroup {
                group_token: Default::default(),
                elem,
            });
            return self.deeper(|writer| writer.visit_type_mut(ty));
        }
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if !call.path.is_ident("stringify") {
            call.tokens = self.arguments(std::mem::take(&mut call.tokens));
        }
    }
}

/// Removes the macros of `block` that nothing else in it names any more.
fn drop_uncalled_macros(block: &mut syn::Block) {
    for at in (0..block.stmts.len()).rev() {
        let Stmt::Item(syn::Item::Macro(item)) = &block.stmts[at] else {
            continue;
        };
        let (before, after) = (&block.stmts[..at], &block.stmts[at + 1..]);
        let is_it = |tokens: &[TokenTree], at| tokens.ident(at) == item.ident.as_ref();
        if item.ident.is_some() && !any(quote!(#(#before)* #(#after)*), is_it) {
            block.stmts.remove(at);
        }
    }
}
