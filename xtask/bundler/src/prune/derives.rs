//! The standard traits in a type's `#[derive]`, which stay or go like written impls.

use quote::ToTokens;
use syn::punctuated::{Pair, Punctuated};
use syn::{Attribute, Meta, Token};

use super::standard;

/// The name of the type that `item` defines, and the standard traits that it derives.
pub fn of(item: &syn::Item) -> Option<(&syn::Ident, Vec<&'static str>)> {
    let (ident, attributes) = match item {
        syn::Item::Enum(it) => (&it.ident, &it.attrs),
        syn::Item::Struct(it) => (&it.ident, &it.attrs),
        _ => return None,
    };
    let paths = attributes.iter().filter_map(listed).flatten();
    Some((ident, paths.filter_map(|path| derivable(&path)).collect()))
}

/// Leaves `item` only the standard derives that `keep` accepts.
pub fn retain(item: &mut syn::Item, keep: impl Fn(&'static str) -> bool) {
    let (syn::Item::Enum(syn::ItemEnum { attrs, .. })
    | syn::Item::Struct(syn::ItemStruct { attrs, .. })) = item
    else {
        return;
    };
    attrs.retain_mut(|attribute| {
        let (Some(paths), Meta::List(list)) = (listed(attribute), &mut attribute.meta) else {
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
    if let syn::Item::Enum(choice) = item
        && derives_default_no_more(&choice.attrs)
    {
        for variant in &mut choice.variants {
            variant.attrs.retain(|it| !it.path().is_ident("default"));
        }
    }
}

fn derives_default_no_more(attributes: &[Attribute]) -> bool {
    let names_default = |it: &Attribute| it.to_token_stream().to_string().contains("Default");
    !attributes
        .iter()
        .filter(|it| !it.path().is_ident("doc"))
        .any(names_default)
}

fn listed(attribute: &Attribute) -> Option<Punctuated<syn::Path, Token![,]>> {
    let is_derive = attribute.path().is_ident("derive");
    is_derive.then(|| attribute.parse_args_with(Punctuated::parse_terminated).ok())?
}

fn derivable(path: &syn::Path) -> Option<&'static str> {
    let name = path.get_ident()?;
    standard::DERIVABLE
        .iter()
        .copied()
        .find(|known| name == known)
}
