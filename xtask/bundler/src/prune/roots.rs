//! What matters to a program even if nothing names it.

use std::collections::HashSet;

use quote::{ToTokens, quote};
use syn::visit::{self, Visit};

use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{Tokens, any};

const FOR_THE_LINKER: &[&str] = &[
    "export_name",
    "global_allocator",
    "link_section",
    "no_mangle",
    "panic_handler",
    "used",
];

pub struct Root {
    pub id: ItemId,
    /// Whether it counts even if nothing else of its crate does.
    pub is_for_linker: bool,
}

pub fn all(program: &Program) -> Vec<Root> {
    let root = |id: ItemId| {
        let code = match &program[id].kind {
            // Nobody knows what it defines.
            Kind::Call(call, None) => call.to_token_stream(),
            Kind::Plain(item) if is_root(item) => item.to_token_stream(),
            _ => return None,
        };
        let is_for_linker = names_linker(code);
        Some(Root { id, is_for_linker })
    };
    program.item_ids().filter_map(root).collect()
}

fn is_root(item: &syn::Item) -> bool {
    match item {
        syn::Item::Const(constant) => {
            constant.ident == "_" || reaches_out(|body| body.visit_expr(&constant.expr))
        }
        syn::Item::Fn(function) => is_root_function(&function.attrs, &function.block),
        syn::Item::Static(variable) => {
            is_linked(&variable.attrs) || reaches_out(|body| body.visit_expr(&variable.expr))
        }
        syn::Item::Verbatim(_) => true,
        _ => false,
    }
}

pub fn is_root_function(attributes: &[syn::Attribute], block: &syn::Block) -> bool {
    is_linked(attributes) || reaches_out(|body| body.visit_block(block))
}

/// Whether anything in `code`, however deep, is there for the linker.
fn names_linker(code: proc_macro2::TokenStream) -> bool {
    any(code, |tokens, at| tokens.is_any_word(at, FOR_THE_LINKER))
}

fn is_linked(attributes: &[syn::Attribute]) -> bool {
    let mut others = attributes.iter().filter(|it| !it.path().is_ident("doc"));
    others.any(|it| names_linker(it.meta.to_token_stream()))
}

/// Whether a body holds an impl that concerns only types and traits from outside it.
fn reaches_out(visit: impl FnOnce(&mut Body)) -> bool {
    let mut body = Body::default();
    visit(&mut body);
    let is_local = |header: &proc_macro2::TokenStream| {
        any(header.clone(), |tokens, at| {
            tokens
                .ident(at)
                .is_some_and(|name| body.defined.contains(name))
        })
    };
    !body.impl_headers.iter().all(is_local)
}

#[derive(Default)]
struct Body {
    defined: HashSet<syn::Ident>,
    impl_headers: Vec<proc_macro2::TokenStream>,
}

impl Visit<'_> for Body {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Union(syn::ItemUnion { ident, .. }) => {
                self.defined.extend([ident.clone()])
            }
            syn::Item::Impl(syn::ItemImpl {
                trait_, self_ty, ..
            }) => {
                let implemented = trait_.as_ref().map(|(_, path, _)| path);
                self.impl_headers.push(quote!(#implemented #self_ty));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
