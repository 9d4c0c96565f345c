//! Refusing live code that would not mean the same in a bundle.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

mod macros;
mod native;
mod unsettled;

use std::collections::HashSet;

use proc_macro2::{Span, TokenTree};

use self::macros::Macros;
use crate::emit::relocate::{Part, Relocated};
use crate::model::graph::CrateId;
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::sources::Place;

/// One token of the bundle, among its neighbours.
#[derive(Clone, Copy)]
struct Cursor<'s> {
    program: &'s Program<'s>,
    macros: &'s Macros,
    krate: CrateId,
    tokens: &'s [TokenTree],
    at: usize,
}

const CHECKS: &[fn(Cursor) -> Option<Refusal>] = &[
    native::link_attribute,
    native::extern_block,
    native::system_bindings,
    unsettled::builtin,
    unsettled::feature_test,
    unsettled::module_file,
    macros::changed_argument,
];

pub fn audit(program: &Program, code: &Relocated) -> Result<(), Refusal> {
    let macros = &Macros::of(&code.parts);
    for part in &code.parts {
        let mut first = None;
        part.walk(&mut |tokens, at| {
            let cursor = Cursor {
                program,
                macros,
                krate: part.krate,
                tokens,
                at,
            };
            first = first
                .take()
                .or_else(|| CHECKS.iter().find_map(|check| check(cursor)));
        });
        if let Some(refusal) = first.or_else(|| edition_hazard(program, part, macros)) {
            return Err(refusal);
        }
    }
    Ok(())
}

impl Cursor<'_> {
    fn refuse(self, problem: String, advice: &str) -> Refusal {
        self.refuse_at(self.tokens[self.at].span(), problem, advice)
    }

    fn refuse_at(self, span: Span, problem: String, advice: &str) -> Refusal {
        let krate = &self.program.graph[self.krate];
        Refusal {
            krate: krate.name.clone(),
            place: self
                .program
                .sources
                .place(span)
                .unwrap_or_else(|| krate.start()),
            problem,
            advice: advice.into(),
        }
    }
}

/// The first place in `part` that means something else in the bundle's edition.
fn edition_hazard(program: &Program, part: &Part, macros: &Macros) -> Option<Refusal> {
    let hazards = program.crates[&part.krate].migration.hazards.iter();
    let mut hazards = hazards
        .filter(|h| !h.is_expr_fragment || macros.are_given_new_expressions())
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
