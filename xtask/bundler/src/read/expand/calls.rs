//! The two reasons for which a call cannot stay a call in a bundle.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use super::callees::{Call, Site};
use super::fragments::unseal;
use super::macro_names::MacroNames;
use super::rules::expansion;
use crate::model::edition::Edition;
use crate::model::graph::BINARY;
use crate::model::tokens::{Tokens, any, name, shape};
use crate::model::traverse::rewrite;

/// rustc's own limit on calls within expansions.
pub const MAX_DEPTH: usize = 128;

impl Site<'_, '_> {
    /// Whether anything that `call` leads to needs Cargo's build, or is switched off.
    pub fn needs_build(&self, call: &Call, names: &MacroNames, depth: usize) -> bool {
        let is_attribute = |tokens: &[TokenTree], at| tokens.attribute(at).is_some();
        let may_need_it = names.may_need_build.contains(call.path.last())
            || (any(call.arguments.clone(), is_attribute)
                && self.configure(call.arguments.clone()).has_dead_code);
        if !may_need_it || depth > MAX_DEPTH {
            return false;
        }
        let uses_procedural = |tokens: &[TokenTree], at| match tokens.attribute(at) {
            Some((_, it)) => any(it.stream(), |tokens, at| names.is_procedural(tokens, at)),
            None => tokens.macro_call(at).is_some() && names.is_procedural(tokens, at),
        };
        self.callees(&call.path).iter().any(|callee| {
            let Some(made) = expansion(&callee.rules, &call.arguments) else {
                return false;
            };
            let configured = self.configure(made);
            self.is_settled_here(callee, &configured)
                || any(configured.tokens.clone(), uses_procedural)
                || (Call::all_in(configured.tokens).iter())
                    .any(|inner| self.needs_build(inner, names, depth + 1))
        })
    }

    /// Whether the macro would tell the arguments of `call` from their text in a bundle, as one
    /// does that shows them with `stringify!` or takes a path apart.
    pub fn inspects_arguments(&self, call: &Call) -> bool {
        let may_change = any(call.arguments.clone(), |tokens, at| {
            tokens.group_in(at, Delimiter::None).is_some()
                || self.is_respelled(tokens, at)
                || self.is_dependency(tokens, at)
        });
        may_change && self.tells_apart(call, &unseal(self.marked(call.arguments.clone())), 0)
    }

    /// Whether changing the arguments of `call` to `changed` differs from changing its expansion.
    fn tells_apart(&self, call: &Call, changed: &TokenStream, depth: usize) -> bool {
        self.callees(&call.path).into_iter().any(|callee| {
            let Some(meant) = expansion(&callee.rules, &call.arguments) else {
                return false;
            };
            // A module that the macro makes would get no import for a crate that it is given.
            if has_module(&meant)
                && !has_module(changed)
                && any(changed.clone(), |tokens, at| self.is_dependency(tokens, at))
            {
                return true;
            }
            let Some(made) = expansion(&self.marked(callee.rules), changed) else {
                return true;
            };
            if shape(unseal(self.marked(meant.clone()))) != shape(unseal(made.clone())) {
                return true;
            }
            let mut inner_calls = Call::all_in(meant).into_iter().zip(Call::all_in(made));
            depth < MAX_DEPTH
                && inner_calls.any(|(meant, made)| {
                    shape(meant.arguments.clone()) != shape(made.arguments.clone())
                        && self.tells_apart(&meant, &made.arguments, depth + 1)
                })
        })
    }

    fn is_dependency(&self, tokens: &[TokenTree], at: usize) -> bool {
        let externs = &self.program().graph[self.krate()].externs;
        (tokens.ident(at)).is_some_and(|word| externs.contains_key(&name(word)))
    }

    /// Whether a bundle has something else for the word at `at`, wherever it is code.
    fn is_respelled(&self, tokens: &[TokenTree], at: usize) -> bool {
        (tokens.is_word(at, "crate") && self.krate() != BINARY)
            || (tokens.is_word(at, "gen") && self.program().edition >= Edition::E2024)
    }

    /// `code` with a mark wherever a bundle changes it. What the change is does not matter.
    fn marked(&self, code: TokenStream) -> TokenStream {
        rewrite(code, &mut |tokens, at| {
            let token = &tokens[at];
            let mark = match token {
                _ if tokens.is_stringified(at) => quote!(#token),
                _ if tokens.is_word(at, "gen") && self.is_respelled(tokens, at) => quote!(marked),
                _ if self.is_respelled(tokens, at) && tokens.len() > 1 => quote!(marked::home),
                _ if tokens.starts_global_path(at) && self.is_dependency(tokens, at + 2) => {
                    quote!(marked #token)
                }
                _ => return None,
            };
            Some((mark, 1))
        })
    }
}

fn has_module(code: &TokenStream) -> bool {
    any(code.clone(), |tokens, at| {
        tokens.is_word(at, "mod")
            || (tokens.is_word(at, "crate") && tokens.follows_word(at, "extern"))
    })
}
