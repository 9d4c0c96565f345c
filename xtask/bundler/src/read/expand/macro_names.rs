//! What can be told of macros from their bare names, so that most calls need no expanding.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};

use super::callees::is_crate_private;
use crate::model::graph::CrateId;
use crate::model::program::{Kind, Program};
use crate::model::tokens::{Tokens, has_variable, name, transcribers, walk, words};
use crate::read::configure::{BUILTINS, cfg_arguments};

/// A namesake of one of these macros counts too.
#[derive(Default)]
pub struct MacroNames {
    /// The macros that may lead to something that needs Cargo's build.
    pub may_need_build: HashSet<String>,
    pub procedural: HashSet<String>,
    /// For a name, the macros that call it and the imports that rename it.
    users: HashMap<String, Vec<String>>,
    aliases: Vec<(String, String)>,
    items_seen: usize,
}

impl MacroNames {
    /// Takes in the macros that `krate` can reach among the items added since last time.
    pub fn update(&mut self, program: &Program, krate: CrateId) {
        let reached: HashSet<_> = program.graph.all_below(krate).into_iter().collect();
        for id in program.item_ids().skip(self.items_seen) {
            self.items_seen += 1;
            match &program[id].kind {
                _ if !reached.contains(&program.crate_of(id)) => {}
                Kind::MacroRules(it) => self.add(&it.name, &it.syntax.mac.tokens, it.is_exported),
                Kind::ProcMacro(offered) => {
                    self.procedural.insert(offered.name.clone());
                    self.mark(&offered.name);
                }
                Kind::Import(_, leaf) if let Some(alias) = &leaf.name => {
                    let original = leaf.path.last();
                    if alias != original {
                        self.aliases.push((alias.clone(), original.into()));
                        self.add_user(alias, original.into());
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

    pub fn add(&mut self, defined: &str, rules: &TokenStream, is_exported: bool) {
        for body in transcribers(rules.clone()) {
            walk(body, &mut |tokens, at| {
                if tokens.ident(at).is_some() && needs_build(tokens, at, is_exported) {
                    self.mark(defined);
                } else if let Some((callee, _)) = tokens.macro_call(at) {
                    self.add_user(defined, name(callee));
                } else if let Some((_, attribute)) = tokens.attribute(at) {
                    // It may name a procedural macro.
                    for word in words(attribute.stream()) {
                        self.add_user(defined, word);
                    }
                }
            });
        }
    }

    /// Whether the token at `at` is the name of a procedural macro.
    pub fn is_procedural(&self, tokens: &[TokenTree], at: usize) -> bool {
        (tokens.ident(at)).is_some_and(|word| self.procedural.contains(&name(word)))
    }

    fn add_user(&mut self, user: &str, used: String) {
        if self.may_need_build.contains(&used) {
            self.mark(user);
        }
        self.users.entry(used).or_default().push(user.into());
    }

    fn mark(&mut self, name: &str) {
        if self.may_need_build.insert(name.into()) {
            for user in self.users.remove(name).unwrap_or_default() {
                self.mark(&user);
            }
        }
    }
}

/// Whether the word at `at` in a macro's rules can only be settled at a call.
fn needs_build(tokens: &[TokenTree], at: usize, is_exported: bool) -> bool {
    if tokens.is_any_word(at, &["cfg", "cfg_attr"]) && tokens.is_punct(at + 1, '$') {
        true
    } else if let Some(predicate) = cfg_arguments(tokens, at) {
        is_exported || has_variable(predicate.stream())
    } else if tokens.macro_call(at).is_some() {
        tokens.follows(at, "$") || tokens.is_any_word(at, BUILTINS)
    } else {
        is_exported && is_crate_private(tokens, at)
    }
}
