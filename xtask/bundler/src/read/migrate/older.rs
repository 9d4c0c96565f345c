//! Edition changes made on tokens, because lints miss macros that only other crates expand.

use proc_macro2::{Delimiter, Ident, Literal, Punct, Spacing, TokenStream, TokenTree};
use quote::quote;

use crate::model::edition::Edition;
use crate::model::tokens::{Tokens, in_place_of, list, refill, split_commas, stream};

/// Rewrites what `tokens` of edition `from` would mean differently in edition `to`.
pub fn modernise(mut tokens: TokenStream, from: Edition, to: Edition) -> TokenStream {
    if from == Edition::E2015 {
        tokens = anchor_paths(tokens);
    }
    if from < Edition::E2021 && to >= Edition::E2021 {
        tokens = keep_meaning(tokens);
    }
    tokens
}

/// In 2015, `use a::b` and `::a::b` both start at the crate's root.
fn anchor_paths(input: TokenStream) -> TokenStream {
    let tokens = list(input);
    let is_standard = |at| tokens.is_any_word(at, &["std", "core"]);
    let mut output = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_restriction = at == 1 && tokens.follows_word(at, "in");
        if tokens.starts_global_path(at) && !is_standard(at + 2) {
            output.extend(in_place_of(token, quote!(crate)));
        } else if tokens.follows_word(at, "use") || is_restriction {
            let is_anchored = tokens.is_any_word(at, &["crate", "self", "super"]);
            let is_tree = tokens.group_in(at, Delimiter::Brace).is_some();
            if is_standard(at) {
                output.extend(quote!(::));
            } else if is_tree || (tokens.ident(at).is_some() && !is_anchored) {
                output.extend(in_place_of(token, quote!(crate::)));
            }
        }
        output.push(match token {
            TokenTree::Group(group) => refill(group, anchor_paths(group.stream())),
            other => other.clone(),
        });
    }
    stream(&output)
}

/// Spells out what edition 2021 reads differently: a panic's lone message was a value and not a
/// format string, `pat` matched no alternatives, and `...` was `..=`.
fn keep_meaning(input: TokenStream) -> TokenStream {
    let mut tokens = list(input);
    for at in 0..tokens.len() {
        if let Some(group) = tokens.group(at) {
            let mut contents = list(keep_meaning(group.stream()));
            let callee = at.wrapping_sub(2);
            if tokens.macro_call(callee).is_some() {
                if tokens.is_any_word(callee, &["panic", "unreachable"]) {
                    contents = keep_message(contents, 0);
                } else if tokens.is_any_word(callee, &["assert", "debug_assert"]) {
                    contents = keep_message(contents, 1);
                }
            }
            tokens[at] = refill(group, contents);
        } else if tokens.is_word(at, "pat")
            && tokens.follows(at, ":")
            && tokens.is_punct(at.wrapping_sub(3), '$')
        {
            tokens[at] = Ident::new("pat_param", tokens[at].span()).into();
        } else if tokens.follows(at + 1, "...") && ends_range_pattern(&tokens, at + 1) {
            tokens[at] = Punct::new('=', Spacing::Alone).into();
        }
    }
    tokens.into_iter().collect()
}

/// Whether the literal or name at `at` ends the pattern of a `match` arm.
fn ends_range_pattern(tokens: &[TokenTree], at: usize) -> bool {
    let end = at + 1 + usize::from(tokens.is_punct(at, '$') || tokens.is_punct(at, '-'));
    tokens.is_operator(end, "=>") || tokens.is_punct(end, '|') || tokens.is_word(end, "if")
}

/// Protects the message if it is argument number `position` and the last one.
fn keep_message(arguments: Vec<TokenTree>, position: usize) -> Vec<TokenTree> {
    let parts: Vec<_> = split_commas(&arguments).collect();
    let Some([message]) = parts.get(position..) else {
        return arguments;
    };
    let before = parts[..position].iter().map(|part| stream(part));
    match (message, message.string(0)) {
        ([literal], Some(text)) if text.contains(['{', '}']) => {
            let escaped = Literal::string(&text.replace('{', "{{").replace('}', "}}"));
            let escaped = in_place_of(literal, quote!(#escaped));
            list(quote!(#(#before,)* #(#escaped)*))
        }
        ([_, _], None) if message.is_punct(0, '$') => list(quote!(#(#before,)* "{}", #(#message)*)),
        _ => arguments,
    }
}
