//! Whether a call means the same in a bundle as in its crate, so that it can stay a call.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use super::callees::{Call, Site, is_crate_private};
use super::fragments::unseal;
use super::rules::Match;
use crate::model::graph::{BINARY, CrateId};
use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{Tokens, any, list, name, refill, shape, transcribers, walk};
use crate::read::configure::{BUILTINS, cfg_arguments};

/// rustc's own limit on calls within expansions.
pub const MAX_DEPTH: usize = 128;

/// The names of the macros whose calls may need Cargo's build. It spares expanding all the others.
#[derive(Default)]
pub struct Suspects {
    names: HashSet<String>,
    pub procedural: HashSet<String>,
    /// For a name, the macros that call it and the imports that rename it.
    users: HashMap<String, Vec<String>>,
    aliases: Vec<(String, String)>,
    seen: usize,
}

impl Suspects {
    /// Takes in the macros that `krate` can reach among the items added since last time.
    pub fn update(&mut self, program: &Program, krate: CrateId) {
        let crates = program.crates.keys().copied();
        let reached: HashSet<_> = crates
            .filter(|&other| program.graph.reaches(krate, other))
            .collect();
        let new: Vec<ItemId> = program.item_ids().skip(self.seen).collect();
        self.seen += new.len();
        for id in new
            .into_iter()
            .filter(|&id| reached.contains(&program.crate_of(id)))
        {
            match &program[id].kind {
                Kind::MacroRules(rules) => self.add_macro(
                    &rules.name,
                    rules.syntax.mac.tokens.clone(),
                    rules.is_exported,
                ),
                Kind::ProcMacro(offered) => {
                    self.procedural.insert(offered.name.clone());
                    self.suspect(&offered.name);
                }
                Kind::Import(_, leaf) => {
                    if let Some(alias) = leaf
                        .name
                        .as_ref()
                        .filter(|alias| *alias != leaf.path.last())
                    {
                        self.aliases.push((alias.clone(), leaf.path.last().into()));
                        self.add_user(alias, leaf.path.last().into());
                    }
                }
                _ => {}
            }
        }
        for (alias, original) in &self.aliases {
            if self.procedural.contains(original) {
                self.procedural.insert(alias.clone());
            }
        }
    }

    pub fn add_macro(&mut self, defined: &str, rules: TokenStream, is_exported: bool) {
        for body in transcribers(rules) {
            walk(body, &mut |tokens, at| {
                let is_unsettled = |predicate: &proc_macro2::Group| {
                    is_exported || any(predicate.stream(), |tokens, at| tokens.is_punct(at, '$'))
                };
                let callee = tokens.macro_call(at).map(|(callee, _)| name(callee));
                if cfg_arguments(tokens, at).is_some_and(is_unsettled)
                    || (is_exported && is_crate_private(tokens, at))
                    || callee
                        .as_deref()
                        .is_some_and(|callee| BUILTINS.contains(&callee))
                {
                    self.suspect(defined);
                } else if let Some(callee) = callee {
                    self.add_user(defined, callee);
                } else if let Some((_, attribute)) = tokens.attribute(at) {
                    // It may name a procedural macro.
                    walk(attribute.stream(), &mut |tokens, at| {
                        if let Some(word) = tokens.ident(at) {
                            self.add_user(defined, name(word));
                        }
                    });
                }
            });
        }
    }

    fn add_user(&mut self, user: &str, used: String) {
        if self.names.contains(&used) {
            self.suspect(user);
        }
        self.users.entry(used).or_default().push(user.into());
    }

    fn suspect(&mut self, name: &str) {
        if self.names.insert(name.into()) {
            for user in self.users.remove(name).unwrap_or_default() {
                self.suspect(&user);
            }
        }
    }

    fn includes(&self, call: &Call) -> bool {
        self.names.contains(call.path.last())
    }
}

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
        let externs = &self.program().graph[self.krate()].externs;
        let may_change = any(call.arguments.clone(), |tokens, at| {
            tokens.group_in(at, Delimiter::None).is_some()
                || (tokens.is_word(at, "crate") && self.krate() != BINARY)
                || tokens
                    .ident(at)
                    .is_some_and(|word| externs.contains_key(&name(word)))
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

    /// `code` with its paths changed in the ways that relocating changes them.
    fn relocated(&self, code: TokenStream) -> TokenStream {
        let (tokens, mut output) = (list(code), TokenStream::new());
        let externs = &self.program().graph[self.krate()].externs;
        let is_crate = |at| {
            tokens
                .ident(at)
                .is_some_and(|word| externs.contains_key(&name(word)))
        };
        let is_library = self.krate() != BINARY;
        for (at, token) in tokens.iter().enumerate() {
            output.extend(match token {
                _ if tokens.follows_word(at.wrapping_sub(1), "stringify") => quote!(#token),
                TokenTree::Group(group) => refill(group, self.relocated(group.stream())).into(),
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
