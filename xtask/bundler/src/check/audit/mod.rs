//! Refusing live code that works on this machine, but cannot on a judge's.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

mod native;
mod unsettled;

use std::collections::HashSet;

use crate::emit::relocate::Relocated;
use crate::model::graph::Owner;
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, name};

pub fn audit(program: &Program, code: &Relocated) -> Result<(), Refusal> {
    let (mut defined, mut native) = (HashSet::new(), None);
    for part in &code.parts {
        part.walk(&mut |tokens, at| {
            defined.extend(tokens.macro_rules(at).and(tokens.ident(at + 2)).map(name));
            if let Some((problem, advice)) = native::need(program.graph, part.krate, tokens, at) {
                let place = program.sources.place(tokens[at].span());
                native.get_or_insert(program.graph[part.krate].refuse(place, problem, advice));
            }
        });
    }
    for part in &code.parts {
        let (krate, mut pieces) = (&program.graph[part.krate], part.code().into_iter());
        if let Some(callee) = pieces.find_map(|code| unsettled::builtin(program, code, &defined)) {
            let problem = format!("this `{callee}!` cannot be settled before bundling");
            let advice = match krate.owner {
                Owner::ThirdParty => "copy the crate into your workspace, and give this a literal",
                _ => "give it a literal that names an existing file or variable",
            };
            return Err(krate.refuse(program.sources.place(callee.span()), problem, advice));
        }
    }
    native.map_or(Ok(()), Err)
}
