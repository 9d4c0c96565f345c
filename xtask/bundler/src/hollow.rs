//! The last resort for size: emptying the third-party functions that the program never calls.
//!
//! Names alone cannot tell that, say, no `Ratio` is ever converted to a float. rustc can: it
//! generates code only for functions that are reachable with their real types. The others keep
//! their signatures, so every name resolves as before, and call a symbol that does not exist. On a
//! target that does reach one, the bundle fails to link instead of going wrong.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;

use crate::cargo::cache::digest;
use crate::cargo::cache::write_whole;
use crate::emit::print::{Style, print};
use crate::emit::relocate::{Node, Relocated};
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, Owner};
use crate::model::path::crate_marker;
use crate::model::program::Program;
use crate::model::progress::Progress;
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, any, list, map_transcribers, refill};

/// Planted at the top of each function, followed by its number, to be looked for in the output.
const TRACER: &str = "__reached_";

/// The new text of each file that has functions to empty.
#[derive(Default)]
pub struct Hollow(HashMap<PathBuf, String>);

impl Hollow {
    /// Finds the third-party functions in `code` for which rustc generates nothing.
    pub fn find(program: &Program, mut code: Relocated) -> Result<Self> {
        let (mut bodies, mut texts) = (Vec::new(), HashMap::new());
        let mut plant = |body: &Group| {
            let file = program.sources.of(body.span())?.file.clone()?;
            let (tracer, statements) = (format!("{TRACER}{}_", bodies.len()), body.stream());
            texts
                .entry(file.clone())
                .or_insert(program.sources.of(body.span())?);
            bodies.push((file, body.span().byte_range()));
            Some(quote!(::std::hint::black_box(#tracer); #statements))
        };
        for part in &mut code.parts {
            if program.graph[part.krate].owner == Owner::ThirdParty {
                part.rewrite(&mut |tokens| map_bodies(tokens, &mut plant));
            }
        }
        if bodies.is_empty() {
            return Ok(Self::default());
        }
        let reached = reached(program, &print(program, &code, Style::Minified, &[])?.text)?;
        // A body that a macro call was expanded from may stand in the bundle many times.
        let used: HashSet<_> = reached
            .iter()
            .filter_map(|&number| bodies.get(number))
            .collect();
        let mut hollow = Self::default();
        let emptied = format!("{{{}::__cut()}}", crate_marker(BINARY, Span::call_site()));
        let unused = bodies.iter().filter(|body| !used.contains(body)).unique();
        for (file, bytes) in unused.sorted_by_key(|(_, bytes)| bytes.start).rev() {
            let text = hollow
                .0
                .entry(file.clone())
                .or_insert_with(|| texts[file].text.clone());
            text.replace_range(bytes.clone(), &emptied);
        }
        Ok(hollow)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_sources(self) -> Sources {
        Sources::overriding(self.0)
    }

    /// What the emptied functions call, for the bundle's root.
    pub fn dead_end(edition: Edition) -> Node {
        let unsafety = (edition >= Edition::E2024).then(|| quote!(unsafe));
        Node::Code(quote! {
            fn __cut() -> ! {
                #unsafety extern "C" { fn this_target_needs_code_that_the_bundler_cut() -> !; }
                unsafe { this_target_needs_code_that_the_bundler_cut() }
            }
        })
    }
}

/// The numbers of the tracers that rustc generates code for, with or without debug assertions.
fn reached(program: &Program, text: &str) -> Result<Vec<usize>> {
    let binary = &program.graph[BINARY];
    let cache = binary.cache()?.join(digest(text));
    if let Ok(numbers) = fs::read_to_string(&cache) {
        return Ok(numbers.split_whitespace().map(str::parse).try_collect()?);
    }
    (program.report)(Progress::Step {
        verb: "Tracing",
        object: format!("the library functions that {} calls", binary.name),
    });
    let scratch = tempfile::tempdir()?;
    let (source, output) = (
        scratch.path().join("main.rs"),
        scratch.path().join("main.ll"),
    );
    fs::write(&source, text)?;
    let mut numbers = Vec::new();
    for assertions in ["debug-assertions=off", "debug-assertions=on"] {
        let mut rustc = binary.invocation.command();
        rustc.args([
            "--emit=llvm-ir",
            "--edition",
            program.edition.year(),
            "-C",
            assertions,
        ]);
        let status = rustc.arg(&source).arg("-o").arg(&output).output()?.status;
        ensure!(status.success(), "rustc rejects the traced bundle");
        let generated = fs::read_to_string(&output)?;
        let tracers = generated.split(TRACER).skip(1);
        numbers.extend(tracers.filter_map(|rest| rest.split('_').next()?.parse::<usize>().ok()));
    }
    write_whole(&cache, &numbers.iter().join(" "))?;
    Ok(numbers)
}

/// `input`, with the bodies of its outermost functions replaced where `change` has a new one.
fn map_bodies(
    input: TokenStream,
    change: &mut impl FnMut(&Group) -> Option<TokenStream>,
) -> TokenStream {
    let tokens = list(input);
    let bodies = (0..tokens.len())
        .filter_map(|at| replaceable_body(&tokens, at))
        .collect_vec();
    let mut map = |at, token: &TokenTree| match token {
        TokenTree::Group(body) if bodies.contains(&at) => {
            change(body).map_or_else(|| token.clone(), |changed| refill(body, changed))
        }
        TokenTree::Group(rules) if tokens.macro_rules(at.wrapping_sub(3)).is_some() => refill(
            rules,
            map_transcribers(rules.stream(), |body| map_bodies(body, change)),
        ),
        TokenTree::Group(group) => refill(group, map_bodies(group.stream(), change)),
        other => other.clone(),
    };
    tokens
        .iter()
        .enumerate()
        .map(|(at, token)| map(at, token))
        .collect()
}

/// The index of the body of the `fn` at `at`, unless compiling depends on what is in it.
fn replaceable_body(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let is_named = tokens.ident(at + 1).is_some() || tokens.is_punct(at + 1, '$');
    let is_special = |back| tokens.is_any_word(at.wrapping_sub(back), &["const", "async"]);
    if !tokens.is_word(at, "fn") || !is_named || (1..=2).any(is_special) {
        return None;
    }
    // `impl` may be a return type that the body defines; the others mean that a macro supplies it.
    let is_stop = |at| {
        tokens.is_any_word(at, &["impl", "fn", "mod", "struct", "enum", "trait"])
            || [';', '!', '#']
                .iter()
                .any(|&mark| tokens.is_punct(at, mark))
    };
    let mut signature = (at + 1..tokens.len()).take_while(|&at| !is_stop(at));
    let body = signature.find(|&at| tokens.group_in(at, Delimiter::Brace).is_some())?;
    let is_argument = tokens.is_punct(body + 1, '>') || tokens.is_punct(body + 1, ',');
    let reaches_out = any(tokens.group(body)?.stream(), |tokens, at| {
        tokens.is_word(at, "impl") || tokens.is_operator(at, "#!")
    });
    (!is_argument && !reaches_out).then_some(body)
}
