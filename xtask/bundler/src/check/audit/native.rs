//! Code that needs a C library.

use proc_macro2::Delimiter;

use super::Cursor;
use crate::model::graph::Owner;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, list, name};

/// Libraries that every Rust program is linked with already.
const SYSTEM_LIBRARIES: &[&str] = &["c", "dl", "kernel32", "m", "msvcrt", "pthread", "rt"];

pub fn link_attribute(cursor: Cursor) -> Option<Refusal> {
    let meta = list(cursor.tokens.attribute(cursor.at)?.1.stream());
    let fields = list(meta.group(1).filter(|_| meta.is_word(0, "link"))?.stream());
    let key = (0..fields.len()).find(|&at| fields.is_word(at, "name"))?;
    unless_system(cursor, &fields.string(key + 2)?)
}

/// An `extern` block in a crate whose build links a library.
pub fn extern_block(
    cursor @ Cursor {
        program,
        tokens,
        at,
        ..
    }: Cursor,
) -> Option<Refusal> {
    tokens.ident(at).filter(|keyword| *keyword == "extern")?;
    tokens.group_in(
        at + 1 + usize::from(tokens.string(at + 1).is_some()),
        Delimiter::Brace,
    )?;
    let crates = program
        .graph
        .ids()
        .filter(|&other| program.graph.reaches(cursor.krate, other));
    let mut flags = crates.flat_map(|other| program.graph[other].invocation.values("-l"));
    flags.find_map(|flag| unless_system(cursor, flag.rsplit('=').next()?))
}

/// A path into a crate such as `libc`.
pub fn system_bindings(
    cursor @ Cursor {
        program,
        tokens,
        at,
        ..
    }: Cursor,
) -> Option<Refusal> {
    let used = name(
        tokens
            .ident(at)
            .filter(|_| tokens.is_operator(at + 1, "::"))?,
    );
    let used = &program.graph[*program.graph[cursor.krate].externs.get(&used)?];
    (used.is_system_bindings() && !used.is_supplied).then(|| {
        cursor.refuse(
            format!("this calls the system's C library through `{}`", used.name),
            match program.graph[cursor.krate].owner {
                Owner::ThirdParty => "call nothing in the crate that asks the system; with `rand`, use `StdRng::seed_from_u64`",
                _ => "declare the function in an `extern` block",
            },
        )
    })
}

fn unless_system(cursor: Cursor, library: &str) -> Option<Refusal> {
    let problem = format!("this needs the C library `{library}`, which a judge does not link");
    let is_foreign = !SYSTEM_LIBRARIES.contains(&library);
    is_foreign.then(|| cursor.refuse(problem, "use a pure Rust replacement"))
}
