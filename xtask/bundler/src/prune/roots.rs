//! What matters to a program even if nothing names it.

use std::collections::HashSet;

use quote::{ToTokens, quote};
use syn::visit::{self, Visit};

use crate::model::tokens::{Tokens, any};

const FOR_THE_LINKER: &[&str] = &[
    "export_name",
    "global_allocator",
    "link_section",
    "no_mangle",
    "panic_handler",
    "used",
];

pub fn is_root(item: &syn::Item) -> bool {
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

/// Whether anything in `item`, however deep, is there for the linker.
pub fn has_linker_attribute(item: &syn::Item) -> bool {
    any(item.to_token_stream(), |tokens, at| {
        tokens.is_any_word(at, FOR_THE_LINKER)
    })
}

fn is_linked(attributes: &[syn::Attribute]) -> bool {
    let is_for_linker = |attribute: &syn::Attribute| {
        any(attribute.meta.to_token_stream(), |tokens, at| {
            tokens.is_any_word(at, FOR_THE_LINKER)
        })
    };
    attributes
        .iter()
        .filter(|attribute| !attribute.path().is_ident("doc"))
        .any(is_for_linker)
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
