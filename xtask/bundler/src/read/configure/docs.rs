//! Texts for readers that macros put together. They are of no use to a bundle, and would need
//! those macros or the files that they include.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::model::tokens::{Tokens, any, has_variable, list, refill, stream};
use crate::model::traverse::rewrite;

/// The attribute `meta` with an empty text, if it is one for readers whose text a macro makes.
pub fn emptied(meta: &[TokenTree]) -> Option<TokenStream> {
    // Most are doc comments.
    if let [_, _, TokenTree::Literal(_)] = meta {
        return None;
    }
    let is_for_readers = meta.is_any_word(0, &["deprecated", "doc", "must_use"]);
    let is_computed = || any(stream(meta), |tokens, at| tokens.macro_call(at).is_some());
    let word = meta.first().filter(|_| is_for_readers && is_computed())?;
    Some(quote!(#word = ""))
}

/// The `body` of a macro's rule with all such attributes emptied.
pub fn all_emptied(body: TokenStream) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        let group = tokens.group(at)?;
        let contents = if tokens.follows(at, "#") {
            emptied(&list(group.stream()))?
        } else if tokens.follows(at, "$") {
            // A repetition has to keep the variable that drives it.
            let rest = Some(all_emptied(group.stream())).filter(|it| has_variable(it.clone()));
            rest.unwrap_or(group.stream())
        } else {
            return None;
        };
        Some((refill(group, contents).into(), 1))
    })
}
