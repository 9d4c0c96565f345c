//! Code that needs a C library.

use proc_macro2::{Delimiter, TokenTree};

use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::tokens::{Tokens, list, name};

/// Libraries that every Rust program is linked with already.
const SYSTEM_LIBRARIES: &[&str] = &["c", "dl", "kernel32", "m", "msvcrt", "pthread", "rt"];

/// A problem, and the advice for it.
type Need = Option<(String, &'static str)>;

/// That of the code of `krate` which starts at the token `at`.
pub fn need(graph: &CrateGraph, krate: CrateId, tokens: &[TokenTree], at: usize) -> Need {
    link_attribute(tokens, at)
        .or_else(|| extern_block(graph, krate, tokens, at))
        .or_else(|| system_bindings(graph, &graph[krate], tokens, at))
}

fn link_attribute(tokens: &[TokenTree], at: usize) -> Need {
    let meta = list(tokens.attribute(at)?.1.stream());
    let fields = list(meta.group(1).filter(|_| meta.is_word(0, "link"))?.stream());
    let key = (0..fields.len()).find(|&at| fields.is_word(at, "name"))?;
    unless_system(&fields.string(key + 2)?)
}

/// An `extern` block in a crate whose build links a library.
fn extern_block(graph: &CrateGraph, krate: CrateId, tokens: &[TokenTree], at: usize) -> Need {
    tokens.ident(at).filter(|keyword| *keyword == "extern")?;
    let block = at + 1 + usize::from(tokens.string(at + 1).is_some());
    tokens.group_in(block, Delimiter::Brace)?;
    let crates = graph.below(krate, |_| true).into_iter();
    let mut flags = crates.flat_map(|other| graph[other].invocation.values("-l"));
    flags.find_map(|flag| unless_system(flag.rsplit('=').next()?))
}

/// A path into a crate such as `libc`.
fn system_bindings(graph: &CrateGraph, krate: &Crate, tokens: &[TokenTree], at: usize) -> Need {
    let first = tokens
        .ident(at)
        .filter(|_| tokens.is_operator(at + 1, "::"))?;
    let used = &graph[*krate.externs.get(&name(first))?];
    let advice = match krate.owner {
        Owner::ThirdParty => {
            "call nothing in the crate that asks the system; with `rand`, use `StdRng::seed_from_u64`"
        }
        _ => "declare the function in an `extern` block",
    };
    let problem = format!("this calls the system's C library through `{}`", used.name);
    (used.is_system_bindings() && !used.is_supplied).then_some((problem, advice))
}

fn unless_system(library: &str) -> Need {
    let problem = format!("this needs the C library `{library}`, which a judge does not link");
    (!SYSTEM_LIBRARIES.contains(&library)).then_some((problem, "use a pure Rust replacement"))
}
