//! Refusing live code that works on this machine, but cannot on a judge's.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

mod native;
mod unsettled;

use std::collections::HashSet;

use proc_macro2::{Span, TokenTree};

use crate::emit::relocate::{Part, Relocated};
use crate::model::graph::CrateId;
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::sources::Place;
use crate::model::tokens::{Tokens, any, name};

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
            let advice = "give it a literal that names an existing file or variable";
            return Err(refusal(program, part.krate, callee.span(), problem, advice));
        }
        if let Some(refusal) = first.or_else(|| edition_hazard(program, part, code, &defined)) {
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

/// Whether one of the `defined` macros is given `_` or `const { … }`, which `expr` matches only
/// from 2024 on.
fn passes_new_expression(code: &Relocated, defined: &HashSet<String>) -> bool {
    let is_new = |tokens: &[TokenTree], at| {
        let starts_argument = at == 0 || tokens.follows(at, ",") || tokens.follows(at, ";");
        let is_const_block = tokens.is_word(at, "const") && tokens.group(at + 1).is_some();
        is_const_block || (starts_argument && tokens.is_word(at, "_"))
    };
    code.parts.iter().flat_map(Part::code).any(|code| {
        any(code, |tokens, at| {
            tokens.macro_call(at).is_some_and(|(callee, arguments)| {
                defined.contains(&name(callee)) && any(arguments.stream(), is_new)
            })
        })
    })
}

/// The first place in `part` that means something else in the bundle's edition.
fn edition_hazard(
    program: &Program,
    part: &Part,
    code: &Relocated,
    defined: &HashSet<String>,
) -> Option<Refusal> {
    let hazards = program.crates[&part.krate].migration.hazards.iter();
    let mut hazards = hazards
        .filter(|h| !h.is_expr_fragment || passes_new_expression(code, defined))
        .peekable();
    hazards.peek()?;
    let mut places = HashSet::new();
    part.walk(&mut |tokens, at| places.extend(program.sources.place(tokens[at].span())));
    let is_live = |place: &Place| {
        let file = place.file.canonicalize().ok();
        places
            .iter()
            .any(|live| live.line == place.line && live.file.canonicalize().ok() == file)
    };
    hazards
        .map(|hazard| &hazard.refusal)
        .find(|refusal| is_live(&refusal.place))
        .cloned()
}
