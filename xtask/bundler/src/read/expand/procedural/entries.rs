//! The functions through which a procedural macro crate offers its macros.

use std::collections::HashMap;

use crate::model::program::{Form, ProcMacro};
use crate::model::tokens::{Tokens, has_word, list, name};
use crate::read::expand::fragments::unseal;
use crate::read::expand::rules::expansion;
use crate::read::names::attributes::under;

const ENTRIES: &[&str] = &["proc_macro", "proc_macro_attribute", "proc_macro_derive"];

impl ProcMacro {
    /// The macro that `item` is the entry point of, if any.
    pub fn declared_by(item: &syn::Item) -> Option<Self> {
        let syn::Item::Fn(function) = item else {
            return None;
        };
        let entry = function.attrs.iter().find(|it| is_entry(it))?;
        let mut called = name(&function.sig.ident);
        let form = match &entry.meta {
            syn::Meta::List(derive) => {
                let arguments = list(derive.tokens.clone());
                called = name(arguments.ident(0)?);
                let helpers = arguments.group(3).into_iter().flat_map(|it| it.stream());
                let helpers = helpers.map(|it| it.to_string()).filter(|it| it != ",");
                let helper_attributes = helpers.collect();
                Form::Derive { helper_attributes }
            }
            meta if meta.path().is_ident("proc_macro") => Form::Function,
            _ => Form::Attribute,
        };
        Some(Self { name: called, form })
    }
}

pub fn is_entry(attribute: &syn::Attribute) -> bool {
    ENTRIES.iter().any(|entry| attribute.path().is_ident(entry))
}

/// The `items` of such a crate's root, with the calls expanded that generate entry points.
pub fn with_entries_written_out(items: Vec<syn::Item>) -> Vec<syn::Item> {
    let mut generators = HashMap::new();
    let mut expand = |syn::ItemMacro { ident, mac, .. }: &syn::ItemMacro| {
        if let Some(defined) = ident
            .clone()
            .filter(|_| has_word(mac.tokens.clone(), ENTRIES))
        {
            generators.insert(defined, mac.tokens.clone());
        }
        let rules = generators.get(mac.path.get_ident()?)?;
        let made = expansion(rules, &mac.tokens)?;
        syn::parse2::<syn::File>(unseal(made)).ok()
    };
    let written_out = |item| match &item {
        syn::Item::Macro(call) if let Some(made) = expand(call) => under(&call.attrs, made.items),
        _ => vec![item],
    };
    items.into_iter().flat_map(written_out).collect()
}
