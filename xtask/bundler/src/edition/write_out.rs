//! Choosing the macros whose calls are replaced by their expansions.
//!
//! A macro's arguments are no Rust yet, so no rewrite touches them: a `continue` there
//! belongs to whatever loop the macro puts around it. What is guessed here from tokens only decides
//! which calls are written out, and that is right for any call.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::bundled::Bundled;
use super::functions::Functions;
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::graph::Owner;
use crate::model::tokens::{Tokens, any, find_all, name};

/// Which of the macros that some functions lead to. Each takes in more than the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Macros {
    /// Those whose rules or arguments look as if another edition might read them differently.
    Suspect,
    /// Those that the user wrote.
    Own,
    All,
}

impl Bundled<'_> {
    /// The names of `which` macros of `functions`, and of those that have to go with them. If the
    /// code `is_blind`, nothing tells what differs, and what merely compiles differently may stay.
    pub fn choose(self, which: Macros, functions: &Functions, is_blind: bool) -> BTreeSet<String> {
        let (program, macros) = (self.program, self.macros());
        let is_chosen = |tokens: &[TokenTree], at: usize| match which {
            Macros::Suspect => tokens.group(at).is_none() && self.is_suspect(tokens, at, is_blind),
            Macros::Own => (program.writer_of(tokens[at].span()))
                .is_some_and(|it| it.owner != Owner::ThirdParty),
            Macros::All => true,
        };
        let has_chosen = |code: &TokenStream| any(code.clone(), is_chosen);
        let calls = macros.iter().flat_map(|(user, rules)| {
            let called = rules.iter().flat_map(|it| calls_in(it.clone()));
            called.map(move |(callee, _)| (user.clone(), callee))
        });
        let callees = calls.into_group_map();
        let callers = (callees.iter())
            .flat_map(|(user, all)| all.iter().map(|it| (it.clone(), user.clone())));

        // A call inside a macro that stays cannot be written out, so that one has to go as well.
        let called = functions.macros.iter().cloned();
        let for_rules = called.filter(|it| macros[it].iter().any(has_chosen));
        let mut chosen = closed(for_rules.collect(), &callers.into_group_map());

        // An argument may be handed on before it becomes code.
        let calls = functions.code.iter().cloned().flat_map(calls_in);
        let for_arguments = calls.filter(|it| which == Macros::Suspect && has_chosen(&it.1));
        chosen.extend(closed(for_arguments.map(|it| it.0).collect(), &callees));
        chosen.retain(|name| macros.contains_key(name));
        chosen
    }

    fn is_suspect(self, tokens: &[TokenTree], at: usize, is_blind: bool) -> bool {
        let before = at.wrapping_sub(1);
        let is_test = tokens.is_any_word(before, &["if", "while"]) || tokens.follows(at, "&&");
        let changed_in = match tokens[at].to_string().as_str() {
            "let" if is_test => E2024,
            "_" if tokens.len() == 1 && self.program.edition >= E2024 => E2024,
            "into_iter" | "move" => E2021,
            "|" if !is_blind => E2021,
            _ => return false,
        };
        let writer = self.program.writer_of(tokens[at].span());
        writer.is_some_and(|it| (it.edition < changed_in) != (self.program.edition < changed_in))
    }
}

/// The name and the arguments of each call in `code`.
fn calls_in(code: TokenStream) -> Vec<(String, TokenStream)> {
    find_all(code, |tokens, at| {
        tokens.macro_call(at).map(|it| (name(it.0), it.1.stream()))
    })
}

/// The `waiting` names, and all that `next` leads to from there.
fn closed(mut waiting: Vec<String>, next: &HashMap<String, Vec<String>>) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        if all.insert(name.clone()) {
            waiting.extend(next.get(&name).cloned().unwrap_or_default());
        }
    }
    all
}
