//! The variables that a procedural macro keeps to itself, with `Span::mixed_site`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::model::tokens::{Tokens, find, find_all};
use crate::model::traverse::rewrite;
use crate::read::expand::rules::{Match, Surroundings};

/// What the recorder puts before each such name.
const OWN: &str = "__own_";

/// The recorded `output` for `input` in the item `user`, with those variables kept apart as the
/// variables of a `macro_rules!` are.
pub fn kept_apart(output: TokenStream, input: TokenStream, user: &TokenStream) -> TokenStream {
    if find(output.clone(), |tokens, at| own_name(tokens.ident(at)?)).is_none() {
        return output;
    }
    let passed = find_all(input, |tokens, at| tokens.string(at));
    let mut arguments = Vec::new();
    let body = unmarked(output.clone(), &mut |token| {
        let text = std::slice::from_ref(&token).string(0);
        if matches!(token, TokenTree::Ident(_)) || text.is_some_and(|text| passed.contains(&text)) {
            let variable = format_ident!("argument{}", arguments.len());
            arguments.push((variable.to_string(), token));
            quote!($#variable)
        } else {
            token.into()
        }
    });
    let surroundings = syn::parse2(user.clone()).map(|item| Surroundings::of(&item));
    let surroundings = surroundings.unwrap_or_default();
    let apart = Match::of_parts(body, arguments).hygienic_expansion(&surroundings, &|code| code);
    apart.unwrap_or_else(|| unmarked(output, &mut TokenStream::from))
}

fn own_name(ident: &Ident) -> Option<Ident> {
    let marked = ident.to_string();
    Some(Ident::new(marked.strip_prefix(OWN)?, ident.span()))
}

/// `code` with the macro's own names as it wrote them, and `other` applied to all other tokens.
fn unmarked(code: TokenStream, other: &mut impl FnMut(TokenTree) -> TokenStream) -> TokenStream {
    rewrite(code, &mut |tokens, at| match &tokens[at] {
        TokenTree::Group(_) => None,
        TokenTree::Ident(ident) if let Some(own) = own_name(ident) => Some((quote!(#own), 1)),
        token => Some((other(token.clone()), 1)),
    })
}
