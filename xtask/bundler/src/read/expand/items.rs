//! What a call generates where it stands for items.

use proc_macro2::{Delimiter, TokenStream};
use quote::quote;
use syn::parse::Parser;

use super::callees::{Call, Callee, Site};
use super::fragments::loosen;
use super::rules::{Match, Surroundings};
use crate::model::graph::Owner;
use crate::model::tokens::{Tokens, list, stream};
use crate::read::collect::parse;
use crate::read::configure::strip::is_off;
use crate::read::names::attributes::under;

/// The macros of the standard library that define items.
pub const STANDARD: &[&str] = &["cfg_select", "thread_local"];

/// The items of `call`, if it is understood, and whether a bundle has to hold them in its place.
/// Without `callees`, it is one of the [`STANDARD`] ones.
pub fn of(site: &Site, call: &Call, callees: &[Callee]) -> Option<(Vec<syn::Item>, bool)> {
    if callees.is_empty() {
        // The arms of a `cfg_select!` may hold modules in files, and few judges have it yet.
        let (code, has_to_go) = match call.path.last() {
            "cfg_select" => (cfg_select(call.arguments.clone())?, true),
            _ => (thread_local(call.arguments.clone()), false),
        };
        return Some((parse(site.configure(code).tokens).ok()?.items, has_to_go));
    }
    let is_users = site.program().graph[site.krate()].owner != Owner::ThirdParty;
    let (mut items, mut has_to_go) = (Vec::new(), site.is_written_out(call));
    for callee in callees {
        let matched = Match::first(&callee.rules, &call.arguments)?;
        let (configured, cfg) = site.expand(callee, &matched, &Surroundings::default())?;
        has_to_go |= site.is_settled_here(callee, &configured)
            // Such as the samples that it was given for its tests.
            || (is_users && site.origin.call.is_none() && matched.drops_data());
        let cfg = syn::Attribute::parse_outer.parse2(cfg).ok()?;
        let generated = parse(configured.tokens).ok()?.items;
        if !is_off(&cfg) {
            items.extend(under(&cfg, generated));
        }
    }
    Some((items, has_to_go))
}

/// The `arguments` of a `thread_local!`, which read as the statics that they define.
fn thread_local(arguments: TokenStream) -> TokenStream {
    let statics = list(loosen(arguments));
    let end = (!statics.follows(statics.len(), ";")).then(|| quote!(;));
    quote!(#(#statics)* #end)
}

/// The items in the `arms` of a `cfg_select!`, each under the `#[cfg]` that chooses its arm.
fn cfg_select(arms: TokenStream) -> Option<TokenStream> {
    let arms = list(arms);
    let (mut rest, mut earlier, mut items) = (&arms[..], Vec::new(), TokenStream::new());
    while !rest.is_empty() {
        let arrow = (0..rest.len()).find(|&at| rest.is_operator(at, "=>"))?;
        let predicate = match rest.is_word(0, "_") {
            true => quote!(all()),
            false => stream(&rest[..arrow]),
        };
        let body = rest.group_in(arrow + 2, Delimiter::Brace)?.stream();
        for item in syn::parse2::<syn::File>(loosen(body)).ok()?.items {
            items.extend(quote!(#[cfg(all(#predicate, not(any(#(#earlier),*))))] #item));
        }
        earlier.push(predicate);
        rest = &rest[arrow + 3 + usize::from(rest.is_punct(arrow + 3, ','))..];
    }
    Some(items)
}
