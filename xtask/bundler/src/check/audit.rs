//! Refusing live code that works on this machine, but cannot on a judge's: it needs a C library,
//! or would read this machine's files or environment.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::emit::relocate::Relocated;
use crate::model::graph::{Crate, CrateGraph, CrateId, Owner};
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, list, name};
use crate::read::configure::BUILTINS;

/// Libraries that every Rust program is linked with already.
const SYSTEM_LIBRARIES: &[&str] = &["c", "dl", "kernel32", "m", "msvcrt", "pthread", "rt"];

/// A problem, and the advice for it.
type Need = Option<(String, &'static str)>;

pub fn audit(program: &Program, code: &Relocated) -> Result<(), Refusal> {
    let (mut defined, mut native) = (HashSet::new(), None);
    for part in &code.parts {
        part.walk(&mut |tokens, at| {
            defined.extend(tokens.macro_rules(at).and(tokens.ident(at + 2)).map(name));
            if let Some((problem, advice)) = native_need(program.graph, part.krate, tokens, at) {
                let place = program.sources.place(tokens[at].span());
                native.get_or_insert(program.graph[part.krate].refuse(place, problem, advice));
            }
        });
    }
    for part in &code.parts {
        let (krate, mut pieces) = (&program.graph[part.krate], part.code());
        if let Some(callee) = pieces.find_map(|code| builtin(code, &defined)) {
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

/// The name of the first call in `code` that reads files or the environment, unless it is of one of
/// the `defined` macros.
///
/// The rules of macros do not count: a call that leads to one has been written out.
fn builtin(code: TokenStream, defined: &HashSet<String>) -> Option<Ident> {
    let tokens = list(code);
    (0..tokens.len()).find_map(|at| {
        if let Some((callee, arguments)) = tokens.macro_call(at) {
            let is_open = callee == "option_env" && list(arguments.stream()).string(0).is_some();
            let is_builtin = tokens.is_any_word(at, BUILTINS) && !defined.contains(&name(callee));
            return (is_builtin && !is_open).then(|| callee.clone());
        }
        let group = tokens.group(at).filter(|_| !tokens.is_rules(at))?;
        builtin(group.stream(), defined)
    })
}

/// Whether the code of `krate` that starts at the token `at` needs a C library.
fn native_need(graph: &CrateGraph, krate: CrateId, tokens: &[TokenTree], at: usize) -> Need {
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
    let crates = graph.all_below(krate).into_iter();
    let mut flags = crates.flat_map(|other| graph[other].invocation.values("-l"));
    flags.find_map(|flag| unless_system(flag.rsplit('=').next()?))
}

/// A path into a crate such as `libc`.
fn system_bindings(graph: &CrateGraph, krate: &Crate, tokens: &[TokenTree], at: usize) -> Need {
    let is_path = tokens.is_operator(at + 1, "::");
    let first = name(tokens.ident(at).filter(|_| is_path)?);
    let used = &graph[*krate.externs.get(&first)?];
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

#[cfg(test)]
mod tests {
    use super::builtin;

    #[test]
    fn only_a_call_of_the_built_in_macro_outside_any_rules_counts() {
        let found = |code: &str, defined: &[&str]| {
            let defined = defined.iter().map(|&it| it.into()).collect();
            builtin(code.parse().unwrap(), &defined).is_some()
        };
        assert!(found("fn f() { g(env!(name!())) }", &[]));
        assert!(!found("fn f() { g(env!(name!())) }", &["env"]));
        assert!(!found("macro_rules! m { ($n:expr) => { env!($n) } }", &[]));
    }
}
