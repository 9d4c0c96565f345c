//! Removing the code that configuring marked as switched off.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, Stmt};

use super::switched_off;
use crate::model::tokens::{Tokens, list};

/// Removes everything under `#[cfg(any())]`.
pub struct Strip;

pub fn is_cfg(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
}

pub fn cfg_predicate(attribute: &Attribute) -> Option<TokenStream> {
    let list = attribute.meta.require_list().ok()?;
    list.path.is_ident("cfg").then(|| list.tokens.clone())
}

pub fn is_off(attributes: &[Attribute]) -> bool {
    let mut predicates = attributes.iter().filter_map(cfg_predicate);
    predicates.any(|predicate| predicate.to_string() == "any ()")
}

/// The attributes of any item.
pub fn attributes(item: &mut syn::Item) -> Option<&mut Vec<Attribute>> {
    use syn::Item::*;
    Some(match item {
        Const(item) => &mut item.attrs,
        Enum(item) => &mut item.attrs,
        ExternCrate(item) => &mut item.attrs,
        Fn(item) => &mut item.attrs,
        ForeignMod(item) => &mut item.attrs,
        Impl(item) => &mut item.attrs,
        Macro(item) => &mut item.attrs,
        Mod(item) => &mut item.attrs,
        Static(item) => &mut item.attrs,
        Struct(item) => &mut item.attrs,
        Trait(item) => &mut item.attrs,
        Type(item) => &mut item.attrs,
        Union(item) => &mut item.attrs,
        Use(item) => &mut item.attrs,
        _ => return None,
    })
}

fn is_item_off(item: &mut syn::Item) -> bool {
    attributes(item).is_some_and(|attributes| is_off(attributes))
}

/// For nodes with too many forms to ask each for its attributes.
fn starts_off(node: &impl ToTokens) -> bool {
    let tokens = list(node.to_token_stream());
    (0..tokens.after_attributes(0)).any(|at| switched_off::is_off(&tokens, at))
}

pub fn is_statement_off(statement: &mut Stmt) -> bool {
    match statement {
        Stmt::Item(item) => is_item_off(item),
        Stmt::Local(local) => is_off(&local.attrs),
        Stmt::Macro(call) => is_off(&call.attrs),
        Stmt::Expr(Expr::Block(block), _) => is_off(&block.attrs),
        Stmt::Expr(Expr::ForLoop(for_loop), _) => is_off(&for_loop.attrs),
        Stmt::Expr(Expr::If(branch), _) => is_off(&branch.attrs),
        Stmt::Expr(other, _) => starts_off(other),
    }
}

fn retain<T, P>(nodes: &mut Punctuated<T, P>, is_off: impl Fn(&T) -> bool) {
    if nodes.iter().any(&is_off) {
        let had_last_comma = nodes.trailing_punct();
        let pairs = std::mem::take(nodes).into_pairs();
        *nodes = pairs.filter(|pair| !is_off(pair.value())).collect();
        if !had_last_comma {
            nodes.pop_punct();
        }
    }
}

impl VisitMut for Strip {
    fn visit_file_mut(&mut self, file: &mut syn::File) {
        let is_on = !is_off(&file.attrs);
        file.items.retain_mut(|item| is_on && !is_item_off(item));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            syn::Item::Enum(it) => retain(&mut it.variants, |variant| is_off(&variant.attrs)),
            syn::Item::ForeignMod(block) => block.items.retain(|item| !starts_off(item)),
            syn::Item::Impl(block) => block.items.retain(|member| match member {
                syn::ImplItem::Fn(function) => !is_off(&function.attrs),
                other => !starts_off(other),
            }),
            syn::Item::Mod(module) => {
                if let Some((_, items)) = &mut module.content {
                    items.retain_mut(|item| !is_item_off(item));
                }
            }
            syn::Item::Trait(block) => block.items.retain(|member| match member {
                syn::TraitItem::Fn(function) => !is_off(&function.attrs),
                other => !starts_off(other),
            }),
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
        retain(&mut fields.named, |field| is_off(&field.attrs));
        visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_fields_unnamed_mut(&mut self, fields: &mut syn::FieldsUnnamed) {
        retain(&mut fields.unnamed, |field| is_off(&field.attrs));
        visit_mut::visit_fields_unnamed_mut(self, fields);
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        retain(&mut signature.inputs, starts_off);
        visit_mut::visit_signature_mut(self, signature);
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        retain(&mut generics.params, starts_off);
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_type_bare_fn_mut(&mut self, function: &mut syn::TypeBareFn) {
        retain(&mut function.inputs, |input| is_off(&input.attrs));
        visit_mut::visit_type_bare_fn_mut(self, function);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut syn::PatStruct) {
        retain(&mut pattern.fields, |field| is_off(&field.attrs));
        visit_mut::visit_pat_struct_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        match expression {
            Expr::Array(syn::ExprArray { elems: values, .. })
            | Expr::Call(syn::ExprCall { args: values, .. })
            | Expr::MethodCall(syn::ExprMethodCall { args: values, .. })
            | Expr::Tuple(syn::ExprTuple { elems: values, .. }) => retain(values, starts_off),
            Expr::Closure(closure) => retain(&mut closure.inputs, starts_off),
            Expr::Match(choice) => choice.arms.retain(|arm| !is_off(&arm.attrs)),
            Expr::Struct(value) => retain(&mut value.fields, |field| is_off(&field.attrs)),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|it| !is_statement_off(it));
        visit_mut::visit_block_mut(self, block);
    }
}
