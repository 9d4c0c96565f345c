//! Expanding the procedural derives of one type.

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Attribute, parse_quote};

use super::Expander;
use crate::model::program::Form;
use crate::read::configure::strip::{self, Strip, cfg_predicate};
use crate::read::names::attributes::{derived, under};

/// A derive runs once for each combination of the target cfgs inside its type.
const MAX_TARGET_CFGS: usize = 4;

/// Takes the procedural derives and their helper attributes off `item`, and returns their output.
pub fn expand(expander: &mut Expander, item: &mut syn::Item) -> Result<Vec<syn::Item>> {
    let mut input = item.clone();
    let Some(attributes) = strip::attributes(item) else {
        return Ok(Vec::new());
    };
    let (mut derives, mut helpers) = (Vec::new(), Vec::new());
    attributes.retain_mut(|attribute| {
        let Some(paths) = derived(&attribute.meta) else {
            return true;
        };
        let (before, mut standard) = (derives.len(), Vec::new());
        for path in paths {
            match expander.find(&(&path).into()) {
                Some((id, offered)) => {
                    if let Form::Derive { helper_attributes } = &offered.form {
                        helpers.extend_from_slice(helper_attributes);
                    }
                    derives.push(((id, offered), path.span()));
                }
                None => standard.push(path),
            }
        }
        if let (true, syn::Meta::List(list)) = (derives.len() > before, &mut attribute.meta) {
            list.tokens = quote!(#(#standard),*);
        }
        !standard.is_empty()
    });
    let own_cfgs = attributes.iter().filter_map(cfg_predicate).collect_vec();
    let is_helper = |it: &Attribute| helpers.iter().any(|name| it.path().is_ident(name));
    Attributes(&mut |list| list.retain(|it| !is_helper(it))).visit_item_mut(item);
    if let Some(attributes) = strip::attributes(&mut input) {
        attributes.retain(|a| derived(&a.meta).is_none() && cfg_predicate(a).is_none());
    }

    let mut impls = Vec::new();
    for (found, span) in derives {
        let variants = per_target(&mut input);
        let too_many = || expander.cannot_expand(span, "its type has too many target cfgs");
        for (cfgs, variant) in variants.ok_or_else(too_many)? {
            let cfg = expander.cfg(quote!(all(#(#own_cfgs,)* #(#cfgs),*)));
            if strip::is_off(&cfg) {
                continue;
            }
            let made = expander.run(found, span, TokenStream::new(), variant.to_token_stream())?;
            impls.extend(under(&cfg, expander.parse(made, span)?));
        }
    }
    Ok(impls)
}

/// `item` as each kind of target sees it, with the cfgs that describe that kind.
fn per_target(item: &mut syn::Item) -> Option<Vec<(Vec<TokenStream>, syn::Item)>> {
    let mut open = Vec::new();
    Attributes(&mut |list| open.extend(list.iter().filter_map(cfg_predicate))).visit_item_mut(item);
    let open = Vec::from_iter(open.into_iter().unique_by(ToString::to_string));
    let variant = |holding: Vec<String>| {
        let holds = |predicate: &TokenStream| holding.contains(&predicate.to_string());
        let mut variant = item.clone();
        Attributes(&mut |list| {
            list.retain(|a| !cfg_predicate(a).is_some_and(|predicate| holds(&predicate)));
            if list.iter().any(|a| cfg_predicate(a).is_some()) {
                list.push(parse_quote!(#[cfg(any())]));
            }
        })
        .visit_item_mut(&mut variant);
        Strip.visit_item_mut(&mut variant);
        let cfgs = open
            .iter()
            .map(|p| if holds(p) { p.clone() } else { quote!(not(#p)) });
        (cfgs.collect(), variant)
    };
    let subsets = open.iter().map(ToString::to_string).powerset();
    (open.len() <= MAX_TARGET_CFGS).then(|| subsets.map(variant).collect())
}

/// Visits every list of attributes.
pub struct Attributes<'f>(pub &'f mut dyn FnMut(&mut Vec<Attribute>));

impl VisitMut for Attributes<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        self.0(attributes);
    }

    /// Items in an array length or a discriminant have derives of their own.
    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}
