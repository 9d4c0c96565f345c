//! The standard traits in a type's `#[derive]`, which stay or go like written impls.

use quote::ToTokens;
use syn::punctuated::{Pair, Punctuated};
use syn::{Meta, Token};

use super::standard;
use crate::read::names::attributes::derived;

/// The name of the type that `item` defines, and the standard traits that it derives.
pub fn of(item: &syn::Item) -> Option<(&syn::Ident, Vec<&'static str>)> {
    let (ident, attributes) = match item {
        syn::Item::Enum(it) => (&it.ident, &it.attrs),
        syn::Item::Struct(it) => (&it.ident, &it.attrs),
        _ => return None,
    };
    let paths = attributes.iter().flat_map(|it| derived(&it.meta)).flatten();
    Some((ident, paths.filter_map(|path| derivable(&path)).collect()))
}

/// Leaves `item` only the standard derives that `keep` accepts.
pub fn retain(item: &mut syn::Item, keep: impl Fn(&'static str) -> bool) {
    let had_default = of(item).is_some_and(|(_, traits)| traits.contains(&"Default"));
    let (syn::Item::Enum(syn::ItemEnum { attrs, .. })
    | syn::Item::Struct(syn::ItemStruct { attrs, .. })) = item
    else {
        return;
    };
    attrs.retain_mut(|attribute| {
        let (Some(paths), Meta::List(list)) = (derived(&attribute.meta), &mut attribute.meta)
        else {
            return true;
        };
        let is_kept = |pair: &Pair<syn::Path, _>| derivable(pair.value()).is_none_or(&keep);
        let first_span = paths.first().map(|path| path.segments[0].ident.span());
        let mut kept: Punctuated<syn::Path, Token![,]> =
            paths.into_pairs().filter(is_kept).collect();
        kept.pop_punct();
        // What now comes first has no blank before it.
        if let Some((path, span)) = kept.first_mut().zip(first_span) {
            path.segments[0].ident.set_span(span);
        }
        list.tokens = kept.to_token_stream();
        !kept.is_empty()
    });
    // `#[default]` belongs to that derive.
    if let (true, syn::Item::Enum(choice)) = (had_default && !keep("Default"), item) {
        for variant in &mut choice.variants {
            variant.attrs.retain(|it| !it.path().is_ident("default"));
        }
    }
}

fn derivable(path: &syn::Path) -> Option<&'static str> {
    let (name, mut all) = (path.get_ident()?, standard::DERIVABLE.iter().copied());
    all.find(|known| name == known)
}
