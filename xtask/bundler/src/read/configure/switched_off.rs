//! Finding switched-off items among tokens, where there is no syntax tree to [`strip`](super::strip).

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::model::tokens::{Tokens, has_variable, list, refill, stream};
use crate::model::traverse::rewrite;

/// What items that end at their first braces start with.
const BRACED: &[&str] = &[
    "async",
    "enum",
    "fn",
    "impl",
    "macro_rules",
    "mod",
    "struct",
    "trait",
    "unsafe",
];

/// What items and statements that end only at a `;` start with.
const UNBRACED: &[&str] = &["const", "let", "static", "type", "use"];

/// Whether the attribute at `at` switches off a module, or anything else that has braces.
pub fn starts_dead_code(tokens: &[TokenTree], at: usize) -> bool {
    let goes_on = |&at: &usize| !tokens.is_punct(at, ';') && !tokens.is_punct(at, ',');
    let mut rest = (at + 2..tokens.len()).take_while(goes_on);
    is_off(tokens, at)
        && rest.any(|at| tokens.is_braces(at) || tokens.is_any_word(at, &["fn", "mod"]))
}

/// Whether `#[cfg(any())]` starts at `at`.
pub fn is_off(tokens: &[TokenTree], at: usize) -> bool {
    let meta = tokens.group(at + 1).filter(|_| tokens.is_punct(at, '#'));
    meta.is_some_and(|meta| {
        list(meta.stream()).is_word(0, "cfg") && meta.stream().to_string() == "cfg (any ())"
    })
}

/// The `body` of a macro's rule, without the switched-off items whose extent is plain to see.
pub fn without_dead_code(body: TokenStream) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        if let Some(len) = dead_item_len(tokens, at) {
            return Some((TokenStream::new(), len));
        }
        let Some(repeated) = tokens.group(at + 1).filter(|_| tokens.is_punct(at, '$')) else {
            let is_passed_on = tokens.follows(at, "!") || tokens.is_rules(at);
            let group = tokens.group(at).filter(|_| is_passed_on)?;
            return Some((quote!(#group), 1));
        };
        // A repetition has to keep the variable that drives it.
        match without_dead_code(repeated.stream()) {
            rest if rest.is_empty() && tokens.is_repeater(at + 2) => Some((rest, 3)),
            rest if has_variable(rest.clone()) => {
                Some((stream(&[tokens[at].clone(), refill(repeated, rest)]), 2))
            }
            _ => Some((stream(&tokens[at..at + 2]), 2)),
        }
    })
}

/// How many tokens the switched-off item or statement has that starts at `start`.
fn dead_item_len(tokens: &[TokenTree], start: usize) -> Option<usize> {
    let (before, mut at) = (start.wrapping_sub(1), tokens.after_attributes(start));
    let follows_items = || {
        let repeated = tokens.group(start.wrapping_sub(2)).map(Group::stream);
        let repeated = list(repeated.unwrap_or_default());
        tokens.is_repeater(before) && ends_item(&repeated, repeated.len().wrapping_sub(1))
    };
    let is_dead_item = (start..at).any(|at| is_off(tokens, at))
        && (start == 0 || ends_item(tokens, before) || follows_items());
    if !is_dead_item {
        return None;
    }
    if tokens.is_word(at, "pub") {
        at += 1 + usize::from(tokens.group_in(at + 1, Delimiter::Parenthesis).is_some());
    }
    let is_unbraced = tokens.is_any_word(at, UNBRACED) && !tokens.is_word(at + 1, "fn");
    let is_call = tokens.macro_call(at).is_some();
    let has_keyword = tokens.is_any_word(at, BRACED) || tokens.is_any_word(at, UNBRACED);
    if !(is_call || has_keyword || tokens.is_braces(at)) {
        return None;
    }
    let end = (at..tokens.len())
        .find(|&at| tokens.is_punct(at, ';') || (!is_unbraced && ends_item(tokens, at)))?;
    // A variable just after the parameters or the return type may be the whole body.
    let may_hide_end = (at + 1..end).any(|at| {
        tokens.is_punct(at, '$')
            && !is_unbraced
            && !tokens.is_any_word(at - 1, &["fn", "for", "impl", "mod", "struct"])
            && !matches!(tokens[at - 1], TokenTree::Punct(_))
    });
    let goes_on = matches!(tokens.get(end + 1), Some(TokenTree::Punct(mark)) if !"#$;".contains(mark.as_char()));
    let is_sure =
        !may_hide_end && (!goes_on || tokens.is_punct(end, ';')) && (!is_call || end <= at + 3);
    is_sure.then_some(end + 1 - start)
}

fn ends_item(tokens: &[TokenTree], at: usize) -> bool {
    tokens.is_punct(at, ';') || tokens.is_braces(at)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_items_with_a_sure_end_go() {
        let unspaced = |text: &str| text.replace("OFF", "#[cfg(any())]").replace(' ', "");
        let left = |body: &str| {
            let body = body.replace("OFF", "#[cfg(any())]").parse().unwrap();
            unspaced(&super::without_dead_code(body).to_string())
        };
        for (body, rest) in [
            (
                "fn a() {} #[inline] OFF pub mod $t { x } fn b() {}",
                "fn a() {} fn b() {}",
            ),
            (
                "impl $t { OFF const N: S = S {}; OFF fn f(x: $t) -> $t {} }",
                "impl $t {}",
            ),
            ("$( OFF fn $name() {} )* struct S;", "struct S;"),
            (
                "$( impl T for $t {} )* OFF mod tests {}",
                "$( impl T for $t {} )*",
            ),
            ("{ OFF eprintln!($($x)*); OFF { a(); } b() }", "{ b() }"),
        ] {
            assert_eq!(left(body), unspaced(rest));
        }
        for unsure in [
            "OFF fn f() $body fn g() {}",
            "$(#[$meta])* OFF fn f() {} fn g() {}",
            "$( OFF fn $name() {} count(); )*",
            "struct S { OFF pub a: u8, b: u8 }",
            "inner! { OFF fn f() {} }",
        ] {
            assert_eq!(left(unsure), unspaced(unsure));
        }
    }
}
