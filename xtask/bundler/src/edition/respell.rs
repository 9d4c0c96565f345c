//! Spelling the finished code for the bundle's edition, and for the older compilers of that.
//!
//! None of this is an edit of a crate's text, so the comparison checks it.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::crosses_2024;
use crate::emit::relocate::{Node, Relocated};
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::program::Program;
use crate::model::tokens::{Tokens, any, list, name, refill};
use crate::model::traverse::rewrite;

pub fn respell(program: &Program, code: &mut Relocated) {
    let mut lacks_prelude = false;
    for part in &mut code.parts {
        let own = program.graph[part.krate].edition;
        if own >= E2024 && program.edition < E2024 {
            part.rewrite(&mut without_2024_syntax);
        }
        if program.edition >= E2024 && crosses_2024(program) {
            part.rewrite(&mut with_raw_gen);
        }
        if program.edition < E2021 {
            let is_new = |word: &str| {
                matches!(word, "TryFrom" | "TryInto" | "FromIterator")
                    || matches!(word, "try_from" | "try_into" | "from_iter")
            };
            part.walk(&mut |tokens, at| {
                lacks_prelude |=
                    own >= E2021 && tokens.ident(at).is_some_and(|it| is_new(&name(it)));
            });
        }
    }
    if lacks_prelude {
        for part in &mut code.parts {
            if program.graph[part.krate].edition >= E2021 {
                part.add_to_modules(&quote! { use crate::prelude_2021::*; });
            }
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
        TokenTree::Group(shown) if tokens.follows_word(at.wrapping_sub(1), "stringify") => {
            Some((quote!(#shown), 1))
        }
        _ => None,
    })
}

/// Drops `use<…>`, the `unsafe` of `extern` blocks and attributes, and the year of `expr_2021`.
fn without_2024_syntax(input: TokenStream) -> TokenStream {
    let tokens = list(input);
    let (mut output, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        if tokens.is_word(at, "use")
            && tokens.is_punct(at + 1, '<')
            && let Some(end) = (at..tokens.len()).find(|&end| tokens.is_punct(end, '>'))
        {
            // One `+` goes with it, from whichever side has one.
            let is_last = tokens.follows(at, "+");
            output.truncate(output.len() - usize::from(is_last));
            at = end + usize::from(!is_last);
        } else if let Some((end, block)) = plain_extern_block(&tokens, at) {
            output.extend_from_slice(&tokens[at + 1..end]);
            output.push(block);
            at = end;
        } else if tokens.is_word(at, "expr_2021") && tokens.follows(at, ":") {
            output.push(Ident::new("expr", token.span()).into());
        } else if let Some(group) = tokens.group(at) {
            let inside = list(group.stream());
            let is_unsafe = tokens.follows(at, "#") && inside.is_word(0, "unsafe");
            let attribute = inside.group(1).filter(|_| is_unsafe);
            let contents = attribute.unwrap_or(group).stream();
            output.push(refill(group, without_2024_syntax(contents)));
        } else {
            output.push(token.clone());
        }
        at += 1;
    }
    output.into_iter().collect()
}

/// The braces of the `unsafe extern` that starts here, and their index. What is declared `safe`
/// has no older form.
fn plain_extern_block(tokens: &[TokenTree], at: usize) -> Option<(usize, TokenTree)> {
    if !(tokens.is_word(at, "unsafe") && tokens.is_word(at + 1, "extern")) {
        return None;
    }
    let end = at + 2 + usize::from(tokens.string(at + 2).is_some());
    let block = tokens.group_in(end, Delimiter::Brace)?;
    let items = block.stream().into_iter();
    let items = items.filter(|it| !matches!(it, TokenTree::Ident(word) if word == "unsafe"));
    let has_safe = any(block.stream(), |tokens, at| tokens.is_word(at, "safe"));
    (!has_safe).then(|| (end, refill(block, items)))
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
