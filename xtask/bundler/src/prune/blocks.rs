//! Traits and impls, whose members stay or go one by one.

use std::collections::BTreeMap;

use itertools::Itertools;
use syn::visit::Visit;
use syn::{ImplItem, TraitItem};

use super::header::Header;
use super::piece::Piece;
use super::prerequisites::{Definitions, ImplScope};
use super::roots::is_root_function;
use crate::model::program::ItemId;
use crate::model::resolution::Resolution;
use crate::model::tokens::name;
use crate::read::names::{Mentions, Resolver};

pub struct Block {
    id: ItemId,
    pub role: Role,
    /// The types and traits that it is useless without.
    pub prerequisites: Vec<Definitions>,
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
    pub name: Option<String>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function,
    Constant,
    /// A macro call, whose members have unknown names.
    Call,
    /// An associated type, or something else that stays with its block.
    Fixed,
}

impl Block {
    pub fn all(resolver: &Resolver) -> BTreeMap<ItemId, Self> {
        let ids = resolver.program.item_ids();
        ids.filter_map(|id| Some((id, Self::of(resolver, id)?)))
            .collect()
    }

    fn of(resolver: &Resolver, id: ItemId) -> Option<Self> {
        let member = |form, ident: Option<&syn::Ident>| Member {
            name: ident.map(name),
            form,
        };
        let ((role, prerequisites), header, members) = match resolver.program.plain(id)? {
            syn::Item::Trait(syntax) => {
                let members = syntax.items.iter().map(|it| match it {
                    TraitItem::Fn(it) => member(Form::Function, Some(&it.sig.ident)),
                    TraitItem::Const(it) => member(Form::Constant, Some(&it.ident)),
                    TraitItem::Macro(_) => member(Form::Call, None),
                    _ => member(Form::Fixed, None),
                });
                let header = Header::default().with_trait(&name(&syntax.ident));
                ((Role::Trait, Vec::new()), header, members.collect())
            }
            syn::Item::Impl(syntax) => {
                let members = syntax.items.iter().map(|it| match it {
                    ImplItem::Fn(it) if !is_root_function(&it.attrs, &it.block) => {
                        member(Form::Function, Some(&it.sig.ident))
                    }
                    ImplItem::Const(it) => member(Form::Constant, Some(&it.ident)),
                    ImplItem::Macro(_) => member(Form::Call, None),
                    _ => member(Form::Fixed, None),
                });
                let scope = ImplScope::new(resolver, id, &syntax.generics);
                let header = Header::of_impl(syntax);
                (scope.prerequisites(syntax), header, members.collect())
            }
            _ => return None,
        };
        Some(Self {
            id,
            role,
            prerequisites,
            header,
            members,
        })
    }

    pub fn is_trait(&self) -> bool {
        matches!(self.role, Role::Trait)
    }

    pub fn has_call(&self) -> bool {
        self.members.iter().any(|it| it.form == Form::Call)
    }

    /// The bundled traits that this block may implement.
    pub fn traits(&self) -> impl Iterator<Item = ItemId> {
        let found = match &self.role {
            Role::Implements(found) => &found[..],
            _ => &[],
        };
        found.iter().filter_map(Resolution::item)
    }

    /// Its members.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..self.members.len()).map(|at| Piece::Member(self.id, at))
    }

    /// Its members called `wanted`.
    pub fn called(&self, wanted: &str) -> impl Iterator<Item = Piece> {
        let is_it = move |member: &Member| member.name.as_deref() == Some(wanted);
        let positions = self.members.iter().positions(is_it);
        positions.map(|at| Piece::Member(self.id, at))
    }

    /// Where the bundled trait that it implements, one of `all`, declares its member `at`.
    pub fn declarations(&self, at: usize, all: &BTreeMap<ItemId, Self>) -> Vec<Piece> {
        let Some(name) = &self.members[at].name else {
            return Vec::new();
        };
        let traits = self.traits().filter_map(|id| all.get(&id));
        traits.flat_map(|it| it.called(name)).collect()
    }
}

/// What `item` names, apart from its members and the trait that it implements.
pub fn header_mentions(item: &syn::Item) -> Mentions {
    let mut mentions = Mentions::default();
    let (attributes, generics) = match item {
        syn::Item::Trait(block) => {
            for bound in &block.supertraits {
                mentions.visit_type_param_bound(bound);
            }
            (&block.attrs, &block.generics)
        }
        syn::Item::Impl(block) => {
            for segment in block.trait_.iter().flat_map(|(_, path, _)| &path.segments) {
                mentions.visit_path_arguments(&segment.arguments);
            }
            mentions.visit_type(&block.self_ty);
            (&block.attrs, &block.generics)
        }
        other => {
            mentions.visit_item(other);
            return mentions;
        }
    };
    mentions.visit_generics(generics);
    for attribute in attributes {
        mentions.visit_attribute(attribute);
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
