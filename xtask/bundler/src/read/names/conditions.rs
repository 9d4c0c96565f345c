//! The cfgs under which an item exists, where they are left to the judge.

use proc_macro2::TokenStream;
use syn::{Attribute, Item};

use crate::model::program::{ItemId, Kind, Program};
use crate::read::configure::strip::cfg_predicate;

/// The predicates on `id` and on the modules around it. What a call generates has the call's.
pub fn conditions(program: &Program, id: ItemId) -> Vec<TokenStream> {
    let (mut predicates, mut next) = (Vec::new(), Some(id));
    while let Some(item) = next
        .map(|id| &program[id])
        .filter(|it| it.origin.is_conditional)
    {
        let lists: [&[Attribute]; 2] = match &item.kind {
            Kind::Plain(item) => [attributes(item), &[]],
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

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::ForeignMod(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Union(item) => &item.attrs,
        _ => &[],
    }
}
