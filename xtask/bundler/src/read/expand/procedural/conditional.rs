//! Procedural macros under a `cfg_attr` that is left to the judge.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Meta, Token};

use super::Expander;
use super::derive::Attributes;
use crate::model::tokens::{list, shape, split_commas, stream};
use crate::read::configure::strip;

/// `item` once for the builds that run its first such macro and once for the others.
pub fn split(expander: &Expander, item: &mut syn::Item) -> Option<Vec<syn::Item>> {
    let mut attributes = strip::attributes(item)?.iter();
    let first = attributes.find(|attribute| is_procedural(expander, &attribute.meta))?;
    let (predicate, _) = conditional(&first.meta)?;
    let variant = |condition, holds: bool| {
        let mut variant = item.clone();
        // A derive's helper attributes stand under the same condition.
        let settle = |attribute: Attribute| match conditional(&attribute.meta) {
            Some((other, held)) if shape(other.clone()) == shape(predicate.clone()) => {
                let held = held.into_iter().filter(|_| holds);
                held.map(|meta| Attribute {
                    meta,
                    ..attribute.clone()
                })
                .collect()
            }
            _ => vec![attribute],
        };
        Attributes(|list: &mut Vec<Attribute>| *list = list.drain(..).flat_map(settle).collect())
            .visit_item_mut(&mut variant);
        strip::attributes(&mut variant)?.splice(..0, expander.cfg(condition));
        Some(variant)
    };
    Some(vec![
        variant(quote!(#predicate), true)?,
        variant(quote!(not(#predicate)), false)?,
    ])
}

/// Whether the attribute `meta` may run a procedural macro.
pub fn is_procedural(expander: &Expander, meta: &Meta) -> bool {
    let is_macro = |path: &syn::Path| expander.find(&path.into()).is_some();
    match (meta, conditional(meta)) {
        (_, Some((_, held))) => held.iter().any(|meta| is_procedural(expander, meta)),
        (Meta::List(derive), _) if derive.path.is_ident("derive") => {
            let paths =
                derive.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
            paths.is_ok_and(|paths| paths.iter().any(is_macro))
        }
        _ => is_macro(meta.path()),
    }
}

/// The predicate of a `cfg_attr`, and the attributes that it holds.
fn conditional(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    let arguments = meta
        .require_list()
        .ok()
        .filter(|list| list.path.is_ident("cfg_attr"))?;
    let arguments = list(arguments.tokens.clone());
    let mut parts = split_commas(&arguments).map(stream);
    let predicate = parts.next()?;
    Some((
        predicate,
        parts.map(syn::parse2).collect::<Result<_, _>>().ok()?,
    ))
}
