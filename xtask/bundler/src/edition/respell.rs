//! Spelling the finished code for the bundle's edition, and for the older compilers of that.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::emit::relocate::Relocated;
use crate::model::edition::Edition::E2024;
use crate::model::program::Program;
use crate::model::tokens::{Tokens, has_word, in_place_of, list, refill, stream};
use crate::model::traverse::{Replacement, rewrite};

pub fn respell(program: &Program, code: &mut Relocated) {
    let own = |krate| program.graph[krate].edition;
    if program.edition < E2024 {
        code.rewrite(|tokens, krate| match own(krate) {
            E2024 => without_2024_syntax(tokens),
            _ => tokens,
        });
    } else if program.crosses_2024() {
        code.rewrite(|tokens, _| with_unsafe_extern(with_raw_gen(tokens)));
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

/// rustc would ask for this too, but only after a try.
fn with_unsafe_extern(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        let token = &tokens[at];
        let is_block = tokens.is_word(at, "extern") && tokens.is_braces(at + 2);
        if is_block && tokens.string(at + 1).is_some() && !tokens.follows_word(at, "unsafe") {
            return Some((stream(&in_place_of(token, quote!(unsafe extern))), 1));
        }
        (tokens.callee(at).is_some() || tokens.is_rules(at)).then(|| (quote!(#token), 1))
    })
}

/// Drops the `unsafe` of `extern` blocks and attributes, and the year of `expr_2021`.
fn without_2024_syntax(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        if tokens.is_word(at, "expr_2021") && tokens.follows(at, ":") {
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
            #[unsafe(no_mangle)] unsafe extern "C" fn f() {}
            unsafe extern "C" { pub unsafe fn g(); }
            unsafe extern { safe fn h(); }
            m!(x: expr_2021);
        };
        let old = quote! {
            #[no_mangle] unsafe extern "C" fn f() {}
            extern "C" { pub fn g(); }
            unsafe extern { safe fn h(); }
            m!(x: expr);
        };
        assert_eq!(without_2024_syntax(new).to_string(), old.to_string());
    }
}
