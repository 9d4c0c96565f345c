//! Which types and traits an impl is useless without.
//!
//! Nothing names an impl, so it stays unless its trait or its type is gone. The generic arguments
//! count only for a standard trait: from the impls of another, rustc may infer types that no code
//! names.

use itertools::chain;
use syn::{Type, TypeParamBound};

use super::blocks::Role;
use super::header::type_arguments;
use crate::model::program::ItemId;
use crate::model::resolution::{Namespace, Resolution};
use crate::read::names::Resolver;

/// The definitions that one name has on different targets. It is live if any of them is.
pub type Definitions = Vec<ItemId>;

/// The impl or alias in which some types are written.
pub struct ImplScope<'p, 'a> {
    resolver: &'p Resolver<'p, 'a>,
    item: ItemId,
    generics: &'p syn::Generics,
}

impl<'p, 'a> ImplScope<'p, 'a> {
    pub fn new(resolver: &'p Resolver<'p, 'a>, item: ItemId, generics: &'p syn::Generics) -> Self {
        Self {
            resolver,
            item,
            generics,
        }
    }

    pub fn prerequisites(&self, block: &syn::ItemImpl) -> (Role, Vec<Definitions>) {
        let owner = self.outermost(&block.self_ty);
        let Some((_, path, _)) = &block.trait_ else {
            return (Role::Inherent, Vec::from_iter(owner));
        };
        let found = self.resolve(path);
        let prerequisites = match self.definitions(&found) {
            Some(implemented) => chain([implemented], owner).collect(),
            None => {
                let arguments = path.segments.iter().flat_map(type_arguments);
                chain(owner, arguments.filter_map(|ty| self.outermost(ty))).collect()
            }
        };
        (Role::Implements(found), prerequisites)
    }

    /// The definitions of the outermost name in `ty`.
    fn outermost(&self, ty: &Type) -> Option<Definitions> {
        match ty {
            Type::Group(ty) => self.outermost(&ty.elem),
            Type::Paren(ty) => self.outermost(&ty.elem),
            Type::Reference(ty) => self.outermost(&ty.elem),
            Type::Path(ty) if ty.qself.is_none() => self.definitions(&self.resolve(&ty.path)),
            Type::TraitObject(ty) => ty.bounds.iter().find_map(|bound| match bound {
                TypeParamBound::Trait(bound) => self.definitions(&self.resolve(&bound.path)),
                _ => None,
            }),
            _ => None,
        }
    }

    /// What was `found`, through any aliases, if it is sure to be a bundled type or trait.
    fn definitions(&self, found: &[Resolution]) -> Option<Definitions> {
        let mut all = Vec::new();
        for found in found {
            let id = found.item().filter(|_| found.members == 0)?;
            match self.resolver.program.plain(id) {
                Some(syn::Item::Type(alias)) => {
                    all.extend(Self::new(self.resolver, id, &alias.generics).outermost(&alias.ty)?)
                }
                _ => all.push(id),
            }
        }
        (!all.is_empty()).then_some(all)
    }

    fn resolve(&self, path: &syn::Path) -> Vec<Resolution> {
        let first = &path.segments[0].ident;
        if path.leading_colon.is_none() && self.generics.type_params().any(|p| p.ident == *first) {
            return Vec::new();
        }
        let site = &self.resolver.program[self.item].origin;
        self.resolver.path(site, &path.into(), Namespace::Type)
    }
}
