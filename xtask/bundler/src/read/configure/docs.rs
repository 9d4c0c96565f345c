//! Texts for readers that macros put together. They are of no use to a bundle, and would need
//! those macros or the files that they include.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::model::tokens::{Tokens, any, list, refill};

/// The attribute `meta` with an empty text, if it is one for readers whose text a macro makes.
pub fn emptied(meta: &[TokenTree]) -> Option<TokenStream> {
    // Most are doc comments.
    if let [_, _, TokenTree::Literal(_)] = meta {
        return None;
    }
    let is_for_readers = meta.is_any_word(0, &["deprecated", "doc", "must_use"]);
    let is_computed = || {
        any(meta.iter().cloned().collect(), |tokens, at| {
            tokens.macro_call(at).is_some()
        })
    };
    let word = meta.first().filter(|_| is_for_readers && is_computed())?;
    Some(quote!(#word = ""))
}

/// The `body` of a macro's rule with all such attributes emptied.
pub fn all_emptied(body: TokenStream) -> TokenStream {
    let tokens = list(body);
    let rewrite = |(at, token): (usize, &TokenTree)| {
        let Some(group) = tokens.group(at) else {
            return token.clone();
        };
        let attribute = tokens
            .follows(at, "#")
            .then(|| emptied(&list(group.stream())));
        let contents = attribute
            .flatten()
            .unwrap_or_else(|| all_emptied(group.stream()));
        // A repetition cannot do without the variable that drives it.
        let is_driven = || any(contents.clone(), |tokens, at| tokens.is_punct(at, '$'));
        if tokens.follows(at, "$") && !is_driven() {
            token.clone()
        } else {
            refill(group, contents)
        }
    };
    tokens.iter().enumerate().map(rewrite).collect()
}
