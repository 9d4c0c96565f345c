//! The attributes that decide what exists: derives, and the cfgs that are left to the judge.

use proc_macro2::TokenStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Item, Meta, Token};

use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{list, split_commas, stream};
use crate::read::configure::strip::{self, cfg_predicate, is_cfg};

/// The paths in a `derive(…)`.
pub fn derived(meta: &Meta) -> Option<Punctuated<syn::Path, Token![,]>> {
    let list = meta
        .require_list()
        .ok()
        .filter(|it| it.path.is_ident("derive"))?;
    list.parse_args_with(Punctuated::parse_terminated).ok()
}

/// The predicate of a `cfg_attr(…)`, and the attributes that it holds.
pub fn cfg_attr(meta: &Meta) -> Option<(TokenStream, Vec<Meta>)> {
    let arguments = match meta {
        Meta::List(it) if it.path.is_ident("cfg_attr") => list(it.tokens.clone()),
        _ => return None,
    };
    let mut parts = split_commas(&arguments).map(stream);
    let predicate = parts.next()?;
    let held: syn::Result<_> = parts.map(syn::parse2).collect();
    Some((predicate, held.ok()?))
}

/// `items`, each with the cfgs among `outer`.
pub fn under(outer: &[Attribute], mut items: Vec<Item>) -> Vec<Item> {
    for attributes in items.iter_mut().filter_map(strip::attributes) {
        attributes.splice(..0, outer.iter().filter(|it| is_cfg(it)).cloned());
    }
    items
}

/// The predicates on `id` and on the modules around it. What a call generates has the call's.
pub fn conditions(program: &Program, id: ItemId) -> Vec<TokenStream> {
    let (mut predicates, mut next) = (Vec::new(), Some(id));
    while let Some(id) = next.filter(|&id| program[id].origin.is_conditional) {
        let item = &program[id];
        let lists: [&[Attribute]; 2] = match &item.kind {
            Kind::Plain(item) => [head(item).0, &[]],
            Kind::MacroRules(rules) => [&rules.syntax.attrs, &[]],
            Kind::Call(call, _) => [&call.attrs, &[]],
            Kind::Import(statement, _) => [&statement.attributes, &[]],
            Kind::Module(it, module) => [&it.attrs, &program[*module].inner_attributes],
            _ => [&[], &[]],
        };
        predicates.extend(lists.into_iter().flatten().filter_map(cfg_predicate));
        next = program[item.origin.module].declaration;
    }
    predicates
}

/// The attributes of an item that is neither a module, an import nor a macro, and its visibility.
pub fn head(item: &Item) -> (&[Attribute], Option<&syn::Visibility>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.vis)),
        Item::Enum(item) => (&item.attrs, Some(&item.vis)),
        Item::Fn(item) => (&item.attrs, Some(&item.vis)),
        Item::ForeignMod(item) => (&item.attrs, None),
        Item::Impl(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, Some(&item.vis)),
        Item::Struct(item) => (&item.attrs, Some(&item.vis)),
        Item::Trait(item) => (&item.attrs, Some(&item.vis)),
        Item::Type(item) => (&item.attrs, Some(&item.vis)),
        Item::Union(item) => (&item.attrs, Some(&item.vis)),
        _ => (&[], None),
    }
}
