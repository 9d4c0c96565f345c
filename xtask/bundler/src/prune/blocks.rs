//! Traits and impls, whose members stay or go one by one.

use std::collections::BTreeMap;

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ImplItem, TraitItem};

use super::gates::{Gate, Gates};
use super::roots::is_root_function;
use super::standard;
use crate::model::path::Path;
use crate::model::program::{ItemId, Kind, Program};
use crate::model::resolution::{Resolution, Target};
use crate::model::tokens::name;
use crate::read::names::MemberUse;
use crate::read::names::Resolver;

pub struct Block {
    pub role: Role,
    /// It can matter only once each of these is passed.
    pub gates: Vec<Gate>,
    /// Words of which one has to appear, for the standard traits that nothing else reaches.
    pub triggers: Option<Vec<String>>,
    pub members: Vec<Member>,
    /// Whether it is a trait to which macro calls add members of unknown names.
    pub has_macro_members: bool,
}

pub enum Role {
    Trait,
    Inherent,
    /// An impl of the trait that these lead to.
    Implements(Vec<Resolution>),
}

pub struct Member {
    /// Associated types and macro calls have none, and always stay.
    pub name: Option<String>,
    /// How a method is called with a dot.
    call: Option<MemberUse>,
}

impl Member {
    const UNNAMED: Self = Self {
        name: None,
        call: None,
    };

    fn constant(ident: &syn::Ident) -> Self {
        Self {
            name: Some(name(ident)),
            call: None,
        }
    }

    fn function(signature: &syn::Signature) -> Self {
        let has_arguments = signature.inputs.len() > 1;
        Self {
            name: Some(name(&signature.ident)),
            call: signature
                .receiver()
                .map(|_| MemberUse::Call { has_arguments }),
        }
    }

    /// rustc picks a method by name alone and then insists that the call fits, so a method that
    /// does not fit was never the one picked.
    pub fn fits(&self, how: MemberUse) -> bool {
        matches!(how, MemberUse::Any | MemberUse::Of(_)) || self.call == Some(how)
    }
}

impl Block {
    pub fn all(program: &Program) -> BTreeMap<ItemId, Self> {
        let resolver = Resolver::new(program);
        let blocks = program
            .item_ids()
            .filter_map(|id| Some((id, Self::of(&resolver, id)?)));
        blocks.collect()
    }

    fn of(resolver: &Resolver, id: ItemId) -> Option<Self> {
        let Kind::Plain(item) = &resolver.program[id].kind else {
            return None;
        };
        match &**item {
            syn::Item::Trait(syntax) => {
                let members = syntax.items.iter().map(|member| match member {
                    TraitItem::Fn(function) => Member::function(&function.sig),
                    TraitItem::Const(constant) => Member::constant(&constant.ident),
                    _ => Member::UNNAMED,
                });
                let block = Self {
                    role: Role::Trait,
                    gates: vec![vec![id]],
                    triggers: None,
                    members: members.collect(),
                    has_macro_members: syntax
                        .items
                        .iter()
                        .any(|m| matches!(m, TraitItem::Macro(_))),
                };
                Some(block)
            }
            syn::Item::Impl(syntax) => {
                let (role, gates) = Gates::new(resolver, id, &syntax.generics).of_impl(syntax);
                let members = syntax.items.iter().map(|member| match member {
                    ImplItem::Fn(function)
                        if is_root_function(&function.attrs, &function.block) =>
                    {
                        Member::UNNAMED
                    }
                    ImplItem::Fn(function) => Member::function(&function.sig),
                    ImplItem::Const(constant) => Member::constant(&constant.ident),
                    _ => Member::UNNAMED,
                });
                let is_standard = matches!(&role, Role::Implements(found)
                    if !found.is_empty() && found.iter().all(|found| found.target == Target::Standard));
                let name = syntax.trait_.as_ref().map(|(_, path, _)| Path::from(path));
                let block = Self {
                    role,
                    gates,
                    triggers: name
                        .filter(|_| is_standard)
                        .and_then(|name| standard::triggers(name.last())),
                    members: members.collect(),
                    has_macro_members: false,
                };
                Some(block)
            }
            _ => None,
        }
    }

    /// The bundled traits that this block may implement.
    pub fn traits(&self) -> Vec<ItemId> {
        match &self.role {
            Role::Implements(found) => found.iter().filter_map(Resolution::item).collect(),
            _ => Vec::new(),
        }
    }

    pub fn positions_of(&self, wanted: &str) -> impl Iterator<Item = usize> {
        self.members
            .iter()
            .positions(move |m| m.name.as_deref() == Some(wanted))
    }
}

/// The tokens of `item` apart from its members, its variants' names and the name of the trait it is or implements.
pub fn header(item: &syn::Item) -> TokenStream {
    match item {
        syn::Item::Trait(syn::ItemTrait {
            attrs,
            generics,
            supertraits,
            ..
        }) => {
            let conditions = &generics.where_clause;
            quote!(#(#attrs)*; #generics; #supertraits; #conditions)
        }
        syn::Item::Impl(syn::ItemImpl {
            attrs,
            generics,
            trait_,
            self_ty,
            ..
        }) => {
            let conditions = &generics.where_clause;
            let segments = trait_.iter().flat_map(|(_, path, _)| &path.segments);
            let arguments = segments.map(|segment| &segment.arguments);
            quote!(#(#attrs)*; #generics; #(#arguments;)* #self_ty; #conditions)
        }
        // A variant's name refers to nothing.
        syn::Item::Enum(syn::ItemEnum {
            attrs,
            generics,
            variants,
            ..
        }) => {
            let conditions = &generics.where_clause;
            let variants = variants.iter().map(
                |syn::Variant {
                     attrs,
                     fields,
                     discriminant,
                     ..
                 }| {
                    let discriminant = discriminant.as_ref().map(|(_, value)| value);
                    quote!(#(#attrs)* #fields #discriminant)
                },
            );
            quote!(#(#attrs)*; #generics; #conditions; #(#variants;)*)
        }
        other => other.to_token_stream(),
    }
}

pub fn member(item: &syn::Item, position: usize) -> TokenStream {
    match item {
        syn::Item::Trait(block) => block.items[position].to_token_stream(),
        syn::Item::Impl(block) => block.items[position].to_token_stream(),
        _ => TokenStream::new(),
    }
}

/// `item` with only the members at positions that `keep` accepts.
pub fn with_members(item: &syn::Item, keep: impl Fn(usize) -> bool) -> TokenStream {
    fn kept<T: Clone>(members: &[T], keep: impl Fn(usize) -> bool) -> Vec<T> {
        let positions = (0..members.len()).filter(|&position| keep(position));
        positions
            .map(|position| members[position].clone())
            .collect()
    }
    let mut item = item.clone();
    match &mut item {
        syn::Item::Trait(block) => block.items = kept(&block.items, keep),
        syn::Item::Impl(block) => block.items = kept(&block.items, keep),
        _ => {}
    }
    item.into_token_stream()
}
