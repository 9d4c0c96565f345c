//! The items that the standard library's own macros define.

use proc_macro2::{Delimiter, TokenStream};
use quote::quote;

use super::fragments::loosen;
use crate::model::tokens::{Tokens, list, stream};

/// The `arguments` of a `thread_local!`, which read as the statics that they define.
pub fn thread_local(arguments: TokenStream) -> TokenStream {
    let statics = list(loosen(arguments));
    let end = (!statics.follows(statics.len(), ";")).then(|| quote!(;));
    quote!(#(#statics)* #end)
}

/// The items in the `arms` of a `cfg_select!`, each under the `#[cfg]` that chooses its arm.
pub fn cfg_select(arms: TokenStream) -> Option<TokenStream> {
    let arms = list(arms);
    let (mut rest, mut earlier, mut items) = (&arms[..], Vec::new(), TokenStream::new());
    while !rest.is_empty() {
        let arrow = (0..rest.len()).find(|&at| rest.is_operator(at, "=>"))?;
        let predicate = if rest.is_word(0, "_") {
            quote!(all())
        } else {
            stream(&rest[..arrow])
        };
        let body = rest.group_in(arrow + 2, Delimiter::Brace)?.stream();
        for item in syn::parse2::<syn::File>(loosen(body)).ok()?.items {
            items.extend(quote!(#[cfg(all(#predicate, not(any(#(#earlier),*))))] #item));
        }
        earlier.push(predicate);
        rest = &rest[arrow + 3 + usize::from(rest.is_punct(arrow + 3, ','))..];
    }
    Some(items)
}
