//! Refusing live code that works on this machine, but cannot on a judge's.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

mod native;
mod unsettled;

use std::collections::HashSet;

use proc_macro2::{Span, TokenTree};

use crate::emit::relocate::Relocated;
use crate::model::graph::{CrateId, Owner};
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, name};

/// One token of the bundle, among its neighbours.
#[derive(Clone, Copy)]
struct Cursor<'s> {
    program: &'s Program<'s>,
    krate: CrateId,
    tokens: &'s [TokenTree],
    at: usize,
}

const CHECKS: &[fn(Cursor) -> Option<Refusal>] = &[
    native::link_attribute,
    native::extern_block,
    native::system_bindings,
];

pub fn audit(program: &Program, code: &Relocated) -> Result<(), Refusal> {
    let mut defined = HashSet::new();
    for part in &code.parts {
        part.walk(&mut |tokens, at| {
            defined.extend(tokens.macro_rules(at).and(tokens.ident(at + 2)).map(name));
        });
    }
    for part in &code.parts {
        let mut first = None;
        part.walk(&mut |tokens, at| {
            let cursor = Cursor {
                program,
                krate: part.krate,
                tokens,
                at,
            };
            first = first
                .take()
                .or_else(|| CHECKS.iter().find_map(|check| check(cursor)));
        });
        let mut pieces = part.code().into_iter();
        if let Some(callee) = pieces.find_map(|code| unsettled::builtin(program, code, &defined)) {
            let problem = format!("this `{callee}!` cannot be settled before bundling");
            let advice = match program.graph[part.krate].owner {
                Owner::ThirdParty => {
                    "copy the crate into your workspace, and give this macro a literal there"
                }
                _ => "give it a literal that names an existing file or variable",
            };
            return Err(refusal(program, part.krate, callee.span(), problem, advice));
        }
        if let Some(refusal) = first {
            return Err(refusal);
        }
    }
    Ok(())
}

impl Cursor<'_> {
    fn refuse(self, problem: String, advice: &str) -> Refusal {
        let span = self.tokens[self.at].span();
        refusal(self.program, self.krate, span, problem, advice)
    }
}

fn refusal(
    program: &Program,
    krate: CrateId,
    span: Span,
    problem: String,
    advice: &str,
) -> Refusal {
    let krate = &program.graph[krate];
    Refusal {
        krate: krate.name.clone(),
        place: program.sources.place(span).unwrap_or_else(|| krate.start()),
        problem,
        advice: advice.into(),
    }
}
