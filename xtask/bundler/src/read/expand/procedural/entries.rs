//! The functions through which a procedural macro crate offers its macros.

use std::collections::HashMap;

use quote::ToTokens;

use crate::model::program::{Form, ProcMacro};
use crate::model::tokens::{Tokens, any, list, name};
use crate::read::expand::fragments::unseal;
use crate::read::expand::rules::Match;

const ENTRIES: &[&str] = &["proc_macro", "proc_macro_attribute", "proc_macro_derive"];

impl ProcMacro {
    /// The macro that `item` is the entry point of, if any.
    pub fn declared_by(item: &syn::Item) -> Option<Self> {
        let syn::Item::Fn(function) = item else {
            return None;
        };
        let meta = list(
            function
                .attrs
                .iter()
                .find(|a| is_entry(a))?
                .meta
                .to_token_stream(),
        );
        let Some(arguments) = meta.group(1).map(|group| list(group.stream())) else {
            let form = if meta.is_word(0, "proc_macro") {
                Form::Function
            } else {
                Form::Attribute
            };
            return Some(Self {
                name: name(&function.sig.ident),
                form,
            });
        };
        let helpers = arguments
            .group(3)
            .into_iter()
            .flat_map(|group| group.stream());
        let helper_attributes = helpers
            .map(|t| t.to_string())
            .filter(|t| t != ",")
            .collect();
        Some(Self {
            name: name(arguments.ident(0)?),
            form: Form::Derive { helper_attributes },
        })
    }
}

pub fn is_entry(attribute: &syn::Attribute) -> bool {
    ENTRIES.iter().any(|entry| attribute.path().is_ident(entry))
}

/// The `items` of such a crate's root, with the calls expanded that generate entry points.
pub fn with_entries_written_out(items: Vec<syn::Item>) -> Vec<syn::Item> {
    let mut generators = HashMap::new();
    let written_out = |item: syn::Item| {
        let syn::Item::Macro(syn::ItemMacro {
            attrs, ident, mac, ..
        }) = &item
        else {
            return vec![item];
        };
        if let Some(defined) = ident
            && any(mac.tokens.clone(), |tokens, at| {
                tokens.is_any_word(at, ENTRIES)
            })
        {
            generators.insert(defined.clone(), mac.tokens.clone());
        }
        let rules = mac
            .path
            .get_ident()
            .and_then(|callee| generators.get(callee));
        let matched = rules.and_then(|rules| Match::first(rules.clone(), mac.tokens.clone()));
        match matched
            .and_then(|matched| syn::parse2::<syn::File>(unseal(matched.expansion()?)).ok())
        {
            Some(made) => made
                .items
                .iter()
                .map(|made| syn::parse_quote!(#(#attrs)* #made))
                .collect(),
            None => vec![item],
        }
    };
    items.into_iter().flat_map(written_out).collect()
}
