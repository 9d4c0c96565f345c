//! Which macros are worth expanding to see whether a call needs Cargo's build.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;

use super::callees::{Call, is_crate_private};
use crate::model::graph::CrateId;
use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{Tokens, any, name, transcribers, walk};
use crate::read::configure::{BUILTINS, cfg_arguments};

/// Macros go by their bare names here, so a namesake is suspected too.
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
                    || (tokens.is_any_word(at, &["cfg", "cfg_attr"])
                        && tokens.is_punct(at + 1, '$'))
                    || (callee.is_some() && tokens.follows(at, "$"))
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

    pub fn includes(&self, call: &Call) -> bool {
        self.names.contains(call.path.last())
    }
}
