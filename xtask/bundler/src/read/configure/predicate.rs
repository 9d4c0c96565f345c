//! `cfg` predicates, decided as far as the crate's build decides them.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::model::tokens::{Tokens, cfg_option, list, name, split_commas, stream};

/// Options that describe the compiler's target or flags, besides those named `target_…`.
const LEFT_TO_THE_JUDGE: &[&str] = &[
    "ONLINE_JUDGE",
    "debug_assertions",
    "overflow_checks",
    "panic",
    "unix",
    "windows",
];

pub enum Truth {
    Known(bool),
    /// What is left for the judge's compiler, or for a macro to fill in.
    Open(TokenStream),
}

impl ToTokens for Truth {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(predicate) => predicate.clone(),
        });
    }
}

/// The options set for one crate.
pub struct Options<'a>(pub &'a HashSet<String>);

impl Options<'_> {
    pub fn decide(&self, predicate: &[TokenTree]) -> Truth {
        let open = || Truth::Open(stream(predicate));
        let Some(word) = predicate.ident(0).map(name) else {
            return open();
        };
        if let (2, Some(group)) = (
            predicate.len(),
            predicate.group_in(1, Delimiter::Parenthesis),
        ) {
            let operands = list(group.stream());
            return match word.as_str() {
                "all" => self.combine(&predicate[0], &operands, false),
                "any" => self.combine(&predicate[0], &operands, true),
                "not" => match self.decide(split_commas(&operands).next().unwrap_or_default()) {
                    Truth::Known(truth) => Truth::Known(!truth),
                    Truth::Open(rest) => Truth::Open(quote!(not(#rest))),
                },
                _ => open(),
            };
        }
        if word.starts_with("target_") || LEFT_TO_THE_JUDGE.contains(&word.as_str()) {
            return open();
        }
        cfg_option(predicate).map_or_else(open, |key| {
            Truth::Known(key == "true" || self.0.contains(&key))
        })
    }

    /// `all` or `any`, where one operand equal to `decisive` settles the whole.
    fn combine(&self, operator: &TokenTree, operands: &[TokenTree], decisive: bool) -> Truth {
        let mut open = Vec::new();
        for operand in split_commas(operands) {
            match self.decide(operand) {
                Truth::Known(truth) if truth == decisive => return Truth::Known(decisive),
                Truth::Known(_) => {}
                Truth::Open(rest) => open.push(rest),
            }
        }
        // A macro's `$(…),*` holds a comma that separates no operands.
        let has_repetition = (0..operands.len())
            .any(|at| operands.is_punct(at, '$') && operands.group(at + 1).is_some());
        match &open[..] {
            [] => Truth::Known(!decisive),
            [only] if !has_repetition => Truth::Open(only.clone()),
            _ => Truth::Open(quote!(#operator(#(#open),*))),
        }
    }
}
