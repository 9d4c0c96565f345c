//! Which types and traits an impl is useless without.
//!
//! Nothing names an impl, so it stays unless its trait or its type is gone. The generic arguments
//! count only for a standard trait: from the impls of another, rustc may infer types that no code
//! names.

use itertools::{Itertools, chain};
use syn::{GenericArgument, PathArguments, Type, TypeParamBound};

use super::blocks::Role;
use crate::model::program::{ItemId, Kind};
use crate::model::resolution::{Namespace, Resolution};
use crate::read::names::Resolver;

/// The definitions that one name may have; it is passed when any of them is live.
pub type Gate = Vec<ItemId>;

pub struct Gates<'p, 'a> {
    resolver: &'p Resolver<'p, 'a>,
    /// The item in which the types are written.
    site: ItemId,
    generics: &'p syn::Generics,
}

impl<'p, 'a> Gates<'p, 'a> {
    pub fn new(resolver: &'p Resolver<'p, 'a>, site: ItemId, generics: &'p syn::Generics) -> Self {
        Self {
            resolver,
            site,
            generics,
        }
    }

    pub fn of_impl(&self, block: &syn::ItemImpl) -> (Role, Vec<Gate>) {
        let head = self.head(&block.self_ty);
        let Some((_, path, _)) = &block.trait_ else {
            return (Role::Inherent, Vec::from_iter(head));
        };
        let gates = match self.named(path) {
            Some(gate) => chain([gate], head).collect(),
            None => chain([&*block.self_ty], type_arguments(path))
                .filter_map(|ty| self.head(ty))
                .collect(),
        };
        (Role::Implements(self.resolve(path)), gates)
    }

    /// The gate of the outermost name in `ty`.
    fn head(&self, ty: &Type) -> Option<Gate> {
        match ty {
            Type::Group(ty) => self.head(&ty.elem),
            Type::Paren(ty) => self.head(&ty.elem),
            Type::Reference(ty) => self.head(&ty.elem),
            Type::Path(ty) if ty.qself.is_none() => self.named(&ty.path),
            Type::TraitObject(ty) => ty.bounds.iter().find_map(|bound| match bound {
                TypeParamBound::Trait(bound) => self.named(&bound.path),
                _ => None,
            }),
            _ => None,
        }
    }

    fn alias(&self, id: ItemId) -> Option<&'p syn::ItemType> {
        match &self.resolver.program[id].kind {
            Kind::Plain(item) if let syn::Item::Type(alias) = &**item => Some(alias),
            _ => None,
        }
    }

    /// The gate of `path`, if it is sure to name a bundled type or trait.
    fn named(&self, path: &syn::Path) -> Option<Gate> {
        let gates = self.resolve(path).into_iter().map(|found| {
            let id = found.item().filter(|_| found.members == 0)?;
            match self.alias(id) {
                Some(alias) => Gates::new(self.resolver, id, &alias.generics).head(&alias.ty),
                None => Some(vec![id]),
            }
        });
        let gate = gates.collect::<Option<Vec<_>>>()?.into_iter().concat();
        (!gate.is_empty()).then_some(gate)
    }

    fn resolve(&self, path: &syn::Path) -> Vec<Resolution> {
        let first = &path.segments[0].ident;
        if path.leading_colon.is_none() && self.generics.type_params().any(|p| p.ident == *first) {
            return Vec::new();
        }
        let site = &self.resolver.program[self.site].origin;
        self.resolver.path(site, &path.into(), Namespace::Type)
    }
}

fn type_arguments(path: &syn::Path) -> impl Iterator<Item = &Type> {
    let lists = path
        .segments
        .iter()
        .filter_map(|segment| match &segment.arguments {
            PathArguments::AngleBracketed(list) => Some(&list.args),
            _ => None,
        });
    lists.flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
