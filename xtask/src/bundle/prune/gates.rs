//! Which types and traits an impl is useless without.
//!
//! Nothing names an impl, so it stays unless its trait or its type is gone. A generic argument
//! does not count where inference could arrive at it through this very impl.

use itertools::Itertools;
use syn::{GenericArgument, PathArguments, Type, TypeParamBound};

use super::blocks::Role;
use crate::bundle::names::{Namespace, Resolution, Resolver};
use crate::bundle::program::{ItemId, Kind, Program};

/// The definitions that one name may have; it is passed when any of them is live.
pub type Gate = Vec<ItemId>;

pub struct Gates<'p, 'a> {
    program: &'p Program<'a>,
    /// The item in which the types are written.
    site: ItemId,
    generics: &'p syn::Generics,
}

impl<'p, 'a> Gates<'p, 'a> {
    pub fn new(program: &'p Program<'a>, site: ItemId, generics: &'p syn::Generics) -> Self {
        Self {
            program,
            site,
            generics,
        }
    }

    pub fn of_impl(&self, block: &syn::ItemImpl) -> (Role, Vec<Gate>) {
        let mut gates = Vec::from_iter(self.head(&block.self_ty));
        let Some((_, path, _)) = &block.trait_ else {
            return (Role::Inherent, gates);
        };
        if let Some(gate) = self.named(path) {
            gates.push(gate);
        } else {
            if gates.is_empty() {
                gates = self.all(&block.self_ty);
            }
            gates.extend(type_arguments(path).flat_map(|argument| self.all(argument)));
        }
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

    /// The gates of `ty` or, if that is the standard library's, of the types inside it.
    fn all(&self, ty: &Type) -> Vec<Gate> {
        match (self.head(ty), ty) {
            (Some(gate), _) => vec![gate],
            (_, Type::Array(ty)) => self.all(&ty.elem),
            (_, Type::Group(ty)) => self.all(&ty.elem),
            (_, Type::Reference(ty)) => self.all(&ty.elem),
            (_, Type::Slice(ty)) => self.all(&ty.elem),
            (_, Type::Tuple(ty)) => ty.elems.iter().flat_map(|ty| self.all(ty)).collect(),
            // An alias may ignore its arguments.
            (_, Type::Path(ty))
                if ty.qself.is_none()
                    && !self.resolve(&ty.path).iter().any(Resolution::is_bundled) =>
            {
                type_arguments(&ty.path)
                    .flat_map(|ty| self.all(ty))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The gate of `path`, if it is sure to name a bundled type or trait.
    fn named(&self, path: &syn::Path) -> Option<Gate> {
        let gates = self.resolve(path).into_iter().map(|found| {
            let id = found.item().filter(|_| found.members == 0)?;
            match &self.program[id].kind {
                Kind::Plain(item) if let syn::Item::Type(alias) = &**item => {
                    Gates::new(self.program, id, &alias.generics).head(&alias.ty)
                }
                _ => Some(vec![id]),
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
        let site = &self.program[self.site].origin;
        Resolver::new(self.program).path(site, &path.into(), Namespace::Type)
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
