//! Telling the user why a text is not the program, and what to do about it.

use std::cmp::Reverse;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::chain;

use super::compile::Compiler;
use super::rejection::Origins;
use super::verdict::Mismatch;
use crate::emit::print::Printed;
use crate::model::edition::Edition::{E2021, E2024};
use crate::model::graph::{BINARY, Crate, CrateGraph};
use crate::model::program::Program;
use crate::model::refusal::{Error, OUR_FAULT, Refusal, WAY_OUT};
use crate::model::request::Options;
use crate::model::size::Size;

const BEFORE_2021: &str = "edition 2021 may read this differently, as it does a closure that uses a part of a variable; move the crate on with `cargo fix --edition`";
const ACROSS_2024: &str = "editions 2021 and 2024 may read this differently; if it makes a temporary with a destructor, such as `cell.borrow()` or an iterator that owns `Rc`s, give that a name with `let`";

/// The refusal of a bundle whose code differs at `mismatch`.
pub fn difference(program: &Program, options: &Options, mismatch: &Mismatch) -> Refusal {
    let binary = &program.graph[BINARY];
    let place = (mismatch.culprit.place.clone()).unwrap_or_else(|| binary.start());
    let krate = program.crate_at(&place).unwrap_or(binary);
    let from = match &mismatch.line {
        Some(line) if line.file != place.file => format!(", from {line} on"),
        Some(line) if line.line != place.line => format!(", from line {} on", line.line),
        _ => String::new(),
    };
    let advice = match (krate.edition < E2024) == (program.edition < E2024) {
        _ if krate.edition < E2021 => BEFORE_2021,
        true => OUR_FAULT,
        false => ACROSS_2024,
    };
    let path = &mismatch.culprit.path;
    let problem = format!("`{path}` compiles to other code than in Cargo's build{from}");
    let refusal = krate.refuse(Some(place), problem, advice);
    (refusal.or_else(own_edition(options, krate))).or_else(Some(WAY_OUT))
}

/// The refusal of a bundle with these `errors`. If the crates `are_sound`, rustc has built them
/// with the judge's cfgs, so that the errors are not the user's.
pub fn rejection(
    program: &Program,
    options: &Options,
    origins: &Origins,
    errors: &[Diagnostic],
    are_sound: bool,
) -> Result<Error> {
    let inference = (errors.iter()).find_map(|error| origins.inference_advice(program, error));
    let edition = errors.iter().find_map(|error| {
        let krate = program.crate_at(origins.places(error).first()?)?;
        own_edition(options, krate)
    });
    let advice = match inference {
        Some(advice) => vec![advice],
        None => chain(are_sound.then(|| OUR_FAULT.into()), edition).collect(),
    };
    let advice = advice.iter().map(|advice| format!("  help: {advice}"));
    let call = &program.graph[BINARY].invocation;
    let compiler = Compiler::new(call.rustc.clone(), call.folder.clone())?;
    Ok(Error::Rejected {
        compiler: compiler.version().into(),
        edition: program.edition,
        errors: chain(origins.shown(errors), advice).collect(),
    })
}

fn own_edition(options: &Options, krate: &Crate) -> Option<String> {
    let (name, own) = (&krate.name, krate.edition);
    let advice = options.suggest(own.max(E2021))?;
    Some(format!("`{name}` is written for edition {own}; {advice}"))
}

/// The refusal of `printed` for being over the `limit`, with what takes the room, largest first.
pub fn excess(graph: &CrateGraph, printed: &Printed, limit: Size) -> Error {
    // A judge is sent two bytes for each line end.
    let sent = |text: &str| text.len() + text.matches('\n').count();
    let of_crates = printed.extents.iter().map(|(id, bytes)| {
        let role = if *id == BINARY { " (the binary)" } else { "" };
        let name = format!("{}{role}", graph[*id].name);
        (name, sent(&printed.text[bytes.clone()]))
    });
    let mut shares: Vec<_> = of_crates.collect();
    let rest = sent(&printed.text) - shares.iter().map(|(_, bytes)| bytes).sum::<usize>();
    shares.push(("the header and licence notices".into(), rest));
    shares.sort_by_key(|(_, bytes)| Reverse(*bytes));
    let size = limit.measure(&printed.text);
    Error::TooLarge {
        size,
        limit,
        shares,
    }
}
