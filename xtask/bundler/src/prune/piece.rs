//! The smallest thing that stays or goes.

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use syn::{ImplItem, Item, TraitItem};

use crate::model::program::{ItemId, Kind, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Piece {
    /// Of a trait or an impl, only the header.
    Item(ItemId),
    /// Of a trait or an impl, by position.
    Member(ItemId, usize),
    /// A standard trait in a type's `#[derive]`.
    Derive(ItemId, &'static str),
}

pub struct Function<'p> {
    pub attributes: &'p [syn::Attribute],
    pub signature: &'p syn::Signature,
    pub body: Option<&'p syn::Block>,
}

/// Where a token was written. The copies that a macro makes share one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub file: String,
    pub offset: usize,
}

impl Position {
    pub fn of(span: Span) -> Option<Self> {
        let offset = span.byte_range().next()?;
        let file = span.file();
        Some(Self { file, offset })
    }
}

impl Piece {
    pub fn item(self) -> ItemId {
        let (Self::Item(id) | Self::Member(id, _) | Self::Derive(id, _)) = self;
        id
    }

    pub fn function<'p>(self, program: &'p Program) -> Option<Function<'p>> {
        let (attributes, signature, body) = match (program.plain(self.item())?, self) {
            (Item::Fn(it), _) => (&it.attrs, &it.sig, Some(&*it.block)),
            (Item::Impl(block), Self::Member(_, at)) if let ImplItem::Fn(it) = &block.items[at] => {
                (&it.attrs, &it.sig, Some(&it.block))
            }
            (Item::Trait(block), Self::Member(_, at))
                if let TraitItem::Fn(it) = &block.items[at] =>
            {
                (&it.attrs, &it.sig, it.default.as_ref())
            }
            _ => return None,
        };
        Some(Function {
            attributes,
            signature,
            body,
        })
    }

    /// All of it as written; for a trait or an impl, with the members.
    pub fn tokens(self, program: &Program) -> TokenStream {
        match (program.plain(self.item()), self) {
            (Some(Item::Impl(block)), Self::Member(_, at)) => block.items[at].to_token_stream(),
            (Some(Item::Trait(block)), Self::Member(_, at)) => block.items[at].to_token_stream(),
            (Some(item), Self::Item(_)) => item.to_token_stream(),
            _ if let Kind::Call(call, _) = &program[self.item()].kind => call.to_token_stream(),
            _ => TokenStream::new(),
        }
    }
}
