//! Code that needs a C library.

use proc_macro2::Delimiter;

use super::Spot;
use crate::bundle::refusal::Refusal;
use crate::bundle::tokens::{Tokens, list, name};

/// Libraries that every Rust program is linked with already.
const SYSTEM_LIBRARIES: &[&str] = &["c", "dl", "kernel32", "m", "msvcrt", "pthread", "rt"];

pub fn link_attribute(spot: Spot) -> Option<Refusal> {
    let meta = list(spot.tokens.attribute(spot.at)?.1.stream());
    let fields = list(meta.group(1).filter(|_| meta.is_word(0, "link"))?.stream());
    let key = (0..fields.len()).find(|&at| fields.is_word(at, "name"))?;
    unless_system(spot, &fields.string(key + 2)?)
}

/// An `extern` block in a crate whose build links a library.
pub fn extern_block(
    spot @ Spot {
        program,
        tokens,
        at,
        ..
    }: Spot,
) -> Option<Refusal> {
    tokens.ident(at).filter(|keyword| *keyword == "extern")?;
    tokens.group_in(
        at + 1 + usize::from(tokens.string(at + 1).is_some()),
        Delimiter::Brace,
    )?;
    let crates = program
        .graph
        .ids()
        .filter(|&other| program.graph.reaches(spot.krate, other));
    let mut flags = crates.flat_map(|other| program.graph[other].invocation.values("-l"));
    flags.find_map(|flag| unless_system(spot, flag.rsplit('=').next()?))
}

/// A path into a crate such as `libc`.
pub fn system_bindings(
    spot @ Spot {
        program,
        tokens,
        at,
        ..
    }: Spot,
) -> Option<Refusal> {
    let used = name(
        tokens
            .ident(at)
            .filter(|_| tokens.is_operator(at + 1, "::"))?,
    );
    let used = &program.graph[*program.graph[spot.krate].externs.get(&used)?];
    used.is_system_bindings().then(|| {
        spot.refuse(
            format!("this calls the system's C library through `{}`", used.name),
            "declare the function in an `extern` block, or do without it \
             (`rand` needs it only to seed itself)",
        )
    })
}

fn unless_system(spot: Spot, library: &str) -> Option<Refusal> {
    let problem = format!("this needs the C library `{library}`, which a judge does not link");
    let is_foreign = !SYSTEM_LIBRARIES.contains(&library);
    is_foreign.then(|| spot.refuse(problem, "use a pure Rust replacement"))
}
