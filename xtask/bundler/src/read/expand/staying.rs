//! Whether a call means the same in a bundle as in its crate, so that it can stay a call.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use super::callees::{Call, Site};
use super::fragments::unseal;
use super::rules::Match;
use super::suspects::Suspects;
use crate::model::graph::BINARY;
use crate::model::tokens::{Tokens, any, list, name, refill, shape};

/// rustc's own limit on calls within expansions.
pub const MAX_DEPTH: usize = 128;

impl Site<'_, '_> {
    /// Whether anything that `call` leads to needs Cargo's build, or is switched off.
    pub fn needs_build(&self, call: &Call, suspects: &Suspects, depth: usize) -> bool {
        let passes_dead_code = || self.configure(call.arguments.clone()).has_dead_code;
        let has_attribute = || {
            any(call.arguments.clone(), |tokens, at| {
                tokens.attribute(at).is_some()
            })
        };
        if depth > MAX_DEPTH
            || !(suspects.includes(call) || (has_attribute() && passes_dead_code()))
        {
            return false;
        }
        self.callees(&call.path).iter().any(|callee| {
            let matched = Match::first(callee.rules.clone(), call.arguments.clone());
            let Some(expansion) = matched.and_then(|matched| matched.expansion()) else {
                return false;
            };
            let configured = self.configure(expansion);
            let is_procedural = |tokens: &[TokenTree], at| {
                tokens
                    .ident(at)
                    .is_some_and(|word| suspects.procedural.contains(&name(word)))
            };
            let uses_procedural = |tokens: &[TokenTree], at| match tokens.attribute(at) {
                Some((_, attribute)) => any(attribute.stream(), is_procedural),
                None => tokens.macro_call(at).is_some() && is_procedural(tokens, at),
            };
            callee.is_taken
                || configured.depends_on_build
                || configured.has_dead_code
                || self.has_foreign_privacy(callee, &configured.tokens)
                || any(configured.tokens.clone(), uses_procedural)
                || (Call::all_in(configured.tokens).iter())
                    .any(|inner| self.needs_build(inner, suspects, depth + 1))
        })
    }

    /// Whether the macro would tell the arguments of `call` from what a bundle makes of them,
    /// which has no sealed fragments and longer paths.
    pub fn notices_bundling(&self, call: &Call) -> bool {
        let may_change = any(call.arguments.clone(), |tokens, at| {
            tokens.group_in(at, Delimiter::None).is_some()
                || (tokens.is_word(at, "crate") && self.krate() != BINARY)
                || self.is_crate(tokens, at)
        });
        may_change && self.tells_apart(call, unseal(self.relocated(call.arguments.clone())), 0)
    }

    fn tells_apart(&self, call: &Call, bundled: TokenStream, depth: usize) -> bool {
        let expand = |rules, arguments| Match::first(rules, arguments)?.expansion();
        self.callees(&call.path).into_iter().any(|callee| {
            let Some(meant) = expand(callee.rules.clone(), call.arguments.clone()) else {
                return false;
            };
            let Some(made) = expand(self.relocated(callee.rules), bundled.clone()) else {
                return true;
            };
            if shape(unseal(self.relocated(meant.clone()))) != shape(unseal(made.clone())) {
                return true;
            }
            let mut inner_calls = Call::all_in(meant).into_iter().zip(Call::all_in(made));
            depth < MAX_DEPTH
                && inner_calls.any(|(meant, made)| {
                    shape(meant.arguments.clone()) != shape(made.arguments.clone())
                        && self.tells_apart(&meant, made.arguments, depth + 1)
                })
        })
    }

    fn is_crate(&self, tokens: &[TokenTree], at: usize) -> bool {
        let externs = &self.program().graph[self.krate()].externs;
        tokens
            .ident(at)
            .is_some_and(|word| externs.contains_key(&name(word)))
    }

    /// `code` with its paths changed in the ways that relocating changes them.
    fn relocated(&self, code: TokenStream) -> TokenStream {
        let (tokens, mut output) = (list(code), TokenStream::new());
        let is_crate = |at| self.is_crate(&tokens, at);
        let is_library = self.krate() != BINARY;
        for (at, token) in tokens.iter().enumerate() {
            output.extend(match token {
                _ if tokens.follows_word(at.wrapping_sub(1), "stringify") => quote!(#token),
                TokenTree::Group(group) => {
                    let starts_at_crate = |tokens: &[TokenTree], at| {
                        self.is_crate(tokens, at) && tokens.is_operator(at + 1, "::")
                    };
                    let mut contents = self.relocated(group.stream());
                    // A module gets imports for the crates that it is seen to name.
                    if (2..=3).any(|back| tokens.is_word(at.wrapping_sub(back), "mod"))
                        && any(group.stream(), starts_at_crate)
                    {
                        contents.extend(quote!(
                            use crates;
                        ));
                    }
                    refill(group, contents).into()
                }
                _ if tokens.is_word(at, "extern")
                    && tokens.is_word(at + 1, "crate")
                    && is_crate(at + 2) =>
                {
                    quote!(use)
                }
                _ if tokens.is_word(at, "crate") && is_library && tokens.len() > 1 => {
                    quote!(root::home)
                }
                _ if tokens.starts_global_path(at) && is_crate(at + 2) => quote!(root #token),
                _ => quote!(#token),
            });
        }
        output
    }
}
