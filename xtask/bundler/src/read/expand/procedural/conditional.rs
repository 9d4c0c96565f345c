//! Procedural macros under a `cfg_attr` that is left to the judge.

use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Meta};

use super::Expander;
use super::derive::Attributes;
use crate::model::tokens::shape;
use crate::read::configure::strip;
use crate::read::names::attributes::{cfg_attr, derived};

/// `item` once for the builds that run its first such macro and once for the others.
pub fn split(expander: &Expander, item: &mut syn::Item) -> Option<Vec<syn::Item>> {
    let mut attributes = strip::attributes(item)?.iter();
    let first = attributes.find(|attribute| is_procedural(expander, &attribute.meta))?;
    let (predicate, _) = cfg_attr(&first.meta)?;
    let variant = |condition, holds: bool| {
        let mut variant = item.clone();
        // A derive's helper attributes stand under the same condition.
        let settle = |attribute: Attribute| match cfg_attr(&attribute.meta) {
            Some((other, held)) if shape(other.clone()) == shape(predicate.clone()) => {
                let held = held.into_iter().filter(|_| holds);
                let unwrapped = |meta| Attribute { meta, ..attribute };
                held.map(unwrapped).collect()
            }
            _ => vec![attribute],
        };
        Attributes(&mut |list| *list = list.drain(..).flat_map(settle).collect())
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
    match (cfg_attr(meta), derived(meta)) {
        (Some((_, held)), _) => held.iter().any(|meta| is_procedural(expander, meta)),
        (_, Some(paths)) => paths.iter().any(is_macro),
        _ => is_macro(meta.path()),
    }
}
