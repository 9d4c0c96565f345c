//! What an impl is for, in a form that source code and rustc's output can agree on.

use std::collections::{HashMap, HashSet};

use syn::{GenericArgument, PathArguments, Type};

use crate::model::tokens::name;

const ANY: &str = "_";

/// `impl ops::Add<u32> for &num::Big<T>` as `Add`, `u32` and `&Big`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Header {
    pub implemented: Option<String>,
    /// The trait's first type argument, unless that is the owner again; `_` for a type parameter.
    pub argument: Option<String>,
    /// Absent where it is a type parameter.
    pub owner: Option<String>,
}

impl Header {
    pub fn of_impl(block: &syn::ItemImpl) -> Self {
        let path = block.trait_.as_ref().map(|(_, path, _)| path);
        let mut header = Self::new(&block.self_ty, path.and_then(|it| it.segments.last()));
        let is_parameter = |head: &mut String| {
            let mut parameters = block.generics.type_params();
            parameters.any(|it| it.ident == head.trim_start_matches('&'))
        };
        header.owner.take_if(is_parameter);
        if header.argument.take_if(is_parameter).is_some() {
            header.argument = Some(ANY.into());
        }
        header
    }

    /// Of a function that rustc calls `<Type as Trait>::name` or `<Type>::name`.
    pub fn of_instance(path: &str) -> Option<Self> {
        let path = path.starts_with('<').then(|| as_rust(path))?;
        let syn::TypePath { qself, path } = syn::parse_str(&path).ok()?;
        let qualifier = qself?;
        let implemented = path.segments.get(qualifier.position.wrapping_sub(1));
        Some(Self::new(&qualifier.ty, implemented))
    }

    pub fn new(owner: &Type, implemented: Option<&syn::PathSegment>) -> Self {
        let owner = head(owner);
        let argument = implemented.and_then(first_argument);
        Self {
            implemented: implemented.map(|segment| name(&segment.ident)),
            argument: argument.filter(|argument| *argument != owner && argument != "Self"),
            owner: Some(owner),
        }
    }

    pub fn derived(implemented: &str, owner: String) -> Self {
        Self {
            implemented: Some(implemented.into()),
            argument: None,
            owner: Some(owner),
        }
    }

    pub fn trait_name(&self) -> &str {
        self.implemented.as_deref().unwrap_or_default()
    }

    /// The same for the trait `name`.
    pub fn with_trait(&self, name: &str) -> Self {
        Self {
            implemented: Some(name.into()),
            ..self.clone()
        }
    }

    /// Whether an impl with this header may be the one that is `wanted`.
    pub fn covers(&self, wanted: &Self) -> bool {
        self.implemented == wanted.implemented
            && (self.owner.is_none() || self.owner == wanted.owner)
            && (self.argument == wanted.argument || self.argument.as_deref() == Some(ANY))
    }
}

/// Impls that something calls for, by the name of their trait.
#[derive(Default)]
pub struct Wanted(HashMap<Option<String>, HashSet<Header>>);

impl Wanted {
    pub fn add(&mut self, header: Header) {
        let of_its_trait = self.0.entry(header.implemented.clone()).or_default();
        of_its_trait.insert(header);
    }

    pub fn count(&self) -> usize {
        self.0.values().map(HashSet::len).sum()
    }

    pub fn has_one_for(&self, header: &Header) -> bool {
        let mut of_its_trait = self.0.get(&header.implemented).into_iter().flatten();
        of_its_trait.any(|wanted| header.covers(wanted))
    }
}

/// rustc's name for something, without the `{closure#0}` and the like that Rust cannot spell.
pub fn as_rust(printed: &str) -> String {
    let after_braces = |part| str::split_once(part, '}').map_or(part, |(_, after)| after);
    let parts = printed.split('{').map(after_braces);
    itertools::join(parts, "Unnamed")
}

pub fn type_arguments(segment: &syn::PathSegment) -> impl Iterator<Item = &Type> {
    let list = match &segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    };
    list.into_iter().flatten().filter_map(|it| match it {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

pub fn first_argument(segment: &syn::PathSegment) -> Option<String> {
    type_arguments(segment).next().map(head)
}

/// The outermost name of `ty`, or its shape.
pub fn head(ty: &Type) -> String {
    match ty {
        Type::Group(ty) => head(&ty.elem),
        Type::Paren(ty) => head(&ty.elem),
        Type::Reference(ty) => format!("&{}", head(&ty.elem)),
        Type::Path(ty) if let Some(last) = ty.path.segments.last() => name(&last.ident),
        Type::Tuple(ty) => format!("({})", ty.elems.len()),
        Type::Array(_) => "[;]".into(),
        Type::Slice(_) => "[]".into(),
        _ => ANY.into(),
    }
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::Header;

    #[test]
    fn source_and_symbol_agree() {
        let pairs: [(syn::ItemImpl, &str); 4] = [
            (
                parse_quote!(
                    impl<'a> Add<u32> for &'a Big {}
                ),
                "<&num::Big as core::ops::Add<u32>>::add",
            ),
            (
                parse_quote!(impl Add<Big> for Big {}),
                "<num::Big as core::ops::Add>::add",
            ),
            (
                parse_quote!(
                    impl<F> Map<F> {}
                ),
                "<it::Map<app::main::{closure#0}>>::new::<u8>",
            ),
            (
                parse_quote!(
                    impl<A, B> Read for (A, B) {}
                ),
                "<(u8, i32) as io::Read>::read",
            ),
        ];
        for (block, path) in &pairs {
            assert_eq!(Some(Header::of_impl(block)), Header::of_instance(path));
        }
        assert_ne!(Header::of_impl(&pairs[0].0), Header::of_impl(&pairs[1].0));
        assert_eq!(Header::of_instance("num::gcd::<u8>"), None);
    }
}
