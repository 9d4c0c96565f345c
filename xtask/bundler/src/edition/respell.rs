//! Spelling the finished code for the bundle's edition, and for the older compilers of that.
//!
//! None of this is an edit of a crate's text, so the comparison checks it.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::crosses_2024;
use crate::emit::relocate::{Node, Part, Relocated};
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::program::Program;
use crate::model::tokens::{Tokens, has_word, list, refill};
use crate::model::traverse::{Replacement, rewrite};

/// What edition 2021 adds to the prelude, and the methods of that.
const PRELUDE_2021: &[&str] = &[
    "TryFrom",
    "TryInto",
    "FromIterator",
    "try_from",
    "try_into",
    "from_iter",
];

pub fn respell(program: &Program, code: &mut Relocated) {
    let own = |krate| program.graph[krate].edition;
    if program.edition < E2024 {
        code.rewrite(|tokens, krate| match own(krate) {
            E2024 => without_2024_syntax(tokens),
            _ => tokens,
        });
    } else if crosses_2024(program) {
        code.rewrite(|tokens, _| with_raw_gen(tokens));
    }
    let lacks_prelude = |part: &Part| {
        own(part.krate) >= E2021 && part.code().any(|code| has_word(code, PRELUDE_2021))
    };
    if program.edition < E2021 && code.parts.iter().any(lacks_prelude) {
        for part in code.parts.iter_mut().filter(|it| own(it.krate) >= E2021) {
            part.add_to_modules(&quote! { use crate::prelude_2021::*; });
        }
        code.add_to_root(Node::Code(quote! {
            mod prelude_2021 {
                pub use ::std::{convert::{TryFrom, TryInto}, iter::FromIterator};
            }
        }));
    }
}

/// `gen` is a keyword from 2024 on, which only `stringify!` does not mind.
fn with_raw_gen(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| match &tokens[at] {
        TokenTree::Ident(word) if word == "gen" => {
            Some((Ident::new_raw("gen", word.span()).into_token_stream(), 1))
        }
        TokenTree::Group(shown) if tokens.is_stringified(at) => Some((quote!(#shown), 1)),
        _ => None,
    })
}

/// Drops `use<…>`, the `unsafe` of `extern` blocks and attributes, and the year of `expr_2021`.
fn without_2024_syntax(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        // One `+` goes with `use<…>`, from whichever side has one.
        let start = at + usize::from(tokens.is_punct(at, '+'));
        if tokens.is_word(start, "use") && tokens.is_punct(start + 1, '<') {
            let end = (start..tokens.len()).find(|&end| tokens.is_punct(end, '>'))?;
            Some((TokenStream::new(), end + 2 - start))
        } else if tokens.is_word(at, "expr_2021") && tokens.follows(at, ":") {
            Some((Ident::new("expr", tokens[at].span()).into_token_stream(), 1))
        } else if let Some(brackets) = tokens.group(at).filter(|_| tokens.follows(at, "#")) {
            let meta = list(brackets.stream());
            let attribute = meta.group(1).filter(|_| meta.is_word(0, "unsafe"))?;
            Some((refill(brackets, attribute.stream()).into(), 1))
        } else {
            plain_extern_block(tokens, at)
        }
    })
}

/// The older form of the `unsafe extern` that starts here. What is declared `safe` has none.
fn plain_extern_block(tokens: &[TokenTree], at: usize) -> Replacement {
    if !(tokens.is_word(at, "unsafe") && tokens.is_word(at + 1, "extern")) {
        return None;
    }
    let end = at + 2 + usize::from(tokens.string(at + 2).is_some());
    let block = tokens.group_in(end, Delimiter::Brace)?;
    let items = block.stream().into_iter();
    let items = items.filter(|it| !matches!(it, TokenTree::Ident(word) if word == "unsafe"));
    let (head, plain) = (&tokens[at + 1..end], refill(block, items));
    (!has_word(block.stream(), &["safe"])).then(|| (quote!(#(#head)* #plain), end + 1 - at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gen_becomes_raw_unless_it_is_shown() {
        let old: TokenStream = "m!(a.gen(), stringify!(a.gen()), \"gen\")".parse().unwrap();
        let new = quote!(m!(a.r#gen(), stringify!(a.gen()), "gen"));
        assert_eq!(with_raw_gen(old).to_string(), new.to_string());
    }

    #[test]
    fn syntax_that_old_compilers_lack_is_dropped() {
        let new = quote! {
            #[unsafe(no_mangle)] unsafe extern "C" fn f() -> (impl A + use<'a, T>, impl use<> + B) {}
            unsafe extern "C" { pub unsafe fn g(); }
            unsafe extern { safe fn h(); }
            m!(x: expr_2021);
        };
        let old = quote! {
            #[no_mangle] unsafe extern "C" fn f() -> (impl A, impl B) {}
            extern "C" { pub fn g(); }
            unsafe extern { safe fn h(); }
            m!(x: expr);
        };
        assert_eq!(without_2024_syntax(new).to_string(), old.to_string());
    }
}
