//! What matters to a program even if nothing names it.

use std::collections::HashSet;

use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use syn::visit::Visit;

use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{Tokens, any, has_word};
use crate::model::traverse::{Node, Nodes};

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
        let is_for_linker = has_word(code, FOR_THE_LINKER);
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

fn is_linked(attributes: &[syn::Attribute]) -> bool {
    let mut others = attributes.iter().filter(|it| !it.path().is_ident("doc"));
    others.any(|it| has_word(it.meta.to_token_stream(), FOR_THE_LINKER))
}

/// Whether a body holds an impl that concerns only types and traits from outside it.
fn reaches_out(visit: impl FnOnce(&mut Nodes)) -> bool {
    let (mut defined, mut impl_headers) = (HashSet::new(), Vec::new());
    visit(&mut Nodes(&mut |node| match node {
        Node::Item(
            syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Union(syn::ItemUnion { ident, .. }),
        ) => defined.extend([ident.clone()]),
        Node::Item(syn::Item::Impl(it)) => {
            let (implemented, owner) = (it.trait_.as_ref().map(|it| &it.1), &it.self_ty);
            impl_headers.push(quote!(#implemented #owner));
        }
        _ => {}
    }));
    let is_local =
        |tokens: &[TokenTree], at| tokens.ident(at).is_some_and(|it| defined.contains(it));
    !impl_headers.into_iter().all(|header| any(header, is_local))
}
