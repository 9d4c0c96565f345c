//! Traits and impls, whose members stay or go one by one.

use std::collections::BTreeMap;

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::Visit;
use syn::{ImplItem, TraitItem};

use super::Piece;
use super::gates::{Gate, Gates};
use super::header::Header;
use super::roots::is_root_function;
use crate::model::program::{ItemId, Kind, Program};
use crate::model::resolution::Resolution;
use crate::model::tokens::name;
use crate::read::names::{Mentions, Resolver};

pub struct Block {
    pub role: Role,
    /// It can matter only once each of these is passed.
    pub gates: Vec<Gate>,
    pub header: Header,
    pub members: Vec<Member>,
}

pub enum Role {
    Trait,
    Inherent,
    /// An impl of the trait that these lead to.
    Implements(Vec<Resolution>),
}

pub struct Member {
    pub name: String,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function {
        has_body: bool,
    },
    Constant,
    /// A macro call, whose members have unknown names.
    Call,
    /// An associated type, or something else that stays with its block.
    Fixed,
}

impl Member {
    fn function(signature: &syn::Signature, has_body: bool) -> Self {
        Self {
            name: name(&signature.ident),
            form: Form::Function { has_body },
        }
    }

    fn constant(ident: &syn::Ident) -> Self {
        Self {
            name: name(ident),
            form: Form::Constant,
        }
    }

    fn unnamed(form: Form) -> Self {
        Self {
            name: String::new(),
            form,
        }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.form, Form::Function { .. })
    }
}

impl Block {
    pub fn all(resolver: &Resolver) -> BTreeMap<ItemId, Self> {
        let ids = resolver.program.item_ids();
        ids.filter_map(|id| Some((id, Self::of(resolver, id)?)))
            .collect()
    }

    fn of(resolver: &Resolver, id: ItemId) -> Option<Self> {
        match plain(resolver.program, id)? {
            syn::Item::Trait(syntax) => {
                let members = syntax.items.iter().map(|member| match member {
                    TraitItem::Fn(it) => Member::function(&it.sig, it.default.is_some()),
                    TraitItem::Const(it) => Member::constant(&it.ident),
                    TraitItem::Macro(_) => Member::unnamed(Form::Call),
                    _ => Member::unnamed(Form::Fixed),
                });
                let header = Header {
                    implemented: Some(name(&syntax.ident)),
                    ..Header::default()
                };
                Some(Self {
                    role: Role::Trait,
                    gates: vec![vec![id]],
                    header,
                    members: members.collect(),
                })
            }
            syn::Item::Impl(syntax) => {
                let (role, gates) = Gates::new(resolver, id, &syntax.generics).of_impl(syntax);
                let members = syntax.items.iter().map(|member| match member {
                    ImplItem::Fn(it) if !is_root_function(&it.attrs, &it.block) => {
                        Member::function(&it.sig, true)
                    }
                    ImplItem::Const(it) => Member::constant(&it.ident),
                    ImplItem::Macro(_) => Member::unnamed(Form::Call),
                    _ => Member::unnamed(Form::Fixed),
                });
                Some(Self {
                    role,
                    gates,
                    header: Header::of_impl(syntax),
                    members: members.collect(),
                })
            }
            _ => None,
        }
    }

    /// The bundled traits that this block may implement.
    pub fn traits(&self) -> impl Iterator<Item = ItemId> {
        let found = match &self.role {
            Role::Implements(found) => &found[..],
            _ => &[],
        };
        found.iter().filter_map(Resolution::item)
    }

    pub fn positions_of(&self, wanted: &str) -> impl Iterator<Item = usize> {
        self.members
            .iter()
            .positions(move |member| member.name == wanted)
    }

    /// Where the bundled trait that it implements, one of `all`, declares its `member`.
    pub fn declarations(
        &self,
        member: &Member,
        all: &BTreeMap<ItemId, Self>,
    ) -> Vec<(ItemId, usize)> {
        let traits = self.traits().filter_map(|id| all.get_key_value(&id));
        let traits = traits.filter(|_| !member.name.is_empty());
        traits
            .flat_map(|(&id, it)| it.positions_of(&member.name).map(move |at| (id, at)))
            .collect()
    }
}

pub fn plain<'p>(program: &'p Program, id: ItemId) -> Option<&'p syn::Item> {
    match &program[id].kind {
        Kind::Plain(item) => Some(item),
        _ => None,
    }
}

impl Piece {
    /// Its signature, if it is a function.
    pub fn signature<'p>(self, program: &'p Program) -> Option<&'p syn::Signature> {
        match (plain(program, self.item())?, self) {
            (syn::Item::Fn(function), _) => Some(&function.sig),
            (syn::Item::Impl(block), Self::Member(_, at))
                if let ImplItem::Fn(it) = &block.items[at] =>
            {
                Some(&it.sig)
            }
            (syn::Item::Trait(block), Self::Member(_, at))
                if let TraitItem::Fn(it) = &block.items[at] =>
            {
                Some(&it.sig)
            }
            _ => None,
        }
    }

    /// All of it as written; for a trait or an impl, with the members.
    pub fn tokens(self, program: &Program) -> TokenStream {
        match (&program[self.item()].kind, self) {
            (_, Self::Derive(..)) => TokenStream::new(),
            (Kind::Plain(item), Self::Member(_, at)) => match &**item {
                syn::Item::Impl(block) => block.items[at].to_token_stream(),
                syn::Item::Trait(block) => block.items[at].to_token_stream(),
                _ => TokenStream::new(),
            },
            (Kind::Plain(item), _) => item.to_token_stream(),
            (Kind::Call(call, _), _) => call.to_token_stream(),
            _ => TokenStream::new(),
        }
    }
}

/// What `item` names, apart from its members and the trait that it implements.
pub fn header_mentions(item: &syn::Item) -> Mentions {
    let mut mentions = Mentions::default();
    match item {
        syn::Item::Trait(block) => {
            block
                .attrs
                .iter()
                .for_each(|it| mentions.visit_attribute(it));
            mentions.visit_generics(&block.generics);
            block
                .supertraits
                .iter()
                .for_each(|it| mentions.visit_type_param_bound(it));
        }
        syn::Item::Impl(block) => {
            block
                .attrs
                .iter()
                .for_each(|it| mentions.visit_attribute(it));
            mentions.visit_generics(&block.generics);
            let segments = block.trait_.iter().flat_map(|(_, path, _)| &path.segments);
            segments.for_each(|it| mentions.visit_path_arguments(&it.arguments));
            mentions.visit_type(&block.self_ty);
        }
        other => mentions.visit_item(other),
    }
    mentions
}

/// What the member at `position` of `item` names, where the bounds of its block apply too.
pub fn member_mentions(item: &syn::Item, position: usize) -> Mentions {
    let mut mentions = header_mentions(item);
    match item {
        syn::Item::Trait(block) => mentions.visit_trait_item(&block.items[position]),
        syn::Item::Impl(block) => mentions.visit_impl_item(&block.items[position]),
        _ => {}
    }
    mentions
}

/// Leaves `item` only the members at positions that `keep` accepts.
pub fn retain_members(item: &mut syn::Item, keep: impl Fn(usize) -> bool) {
    let mut positions = 0..;
    let mut keep_next = || positions.next().is_some_and(&keep);
    match item {
        syn::Item::Trait(block) => block.items.retain(|_| keep_next()),
        syn::Item::Impl(block) => block.items.retain(|_| keep_next()),
        _ => {}
    }
}
