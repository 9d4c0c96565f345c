//! Checking blocks inside larger expressions, such as `f({ guard().value() })`.
//!
//! Edition 2024 drops the temporary at the `}`, and earlier ones after `f`. rustc's lint speaks up
//! only if a local of the block is overtaken, so a copy of the bundle gives each such block one.

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use crate::cargo::diagnostics;
use crate::emit::print::{Style, print};
use crate::emit::relocate::{Node, Relocated};
use crate::model::edition::Edition;
use crate::model::program::Program;
use crate::model::refusal::Refusal;
use crate::model::tokens::{Tokens, any, list, refill, stream};
use crate::read::migrate::lints;

pub fn check(program: &Program, code: &Relocated) -> Result<()> {
    let is_new = |edition| edition >= Edition::E2024;
    let (mut probed, mut count) = (code.clone(), 0);
    for part in &mut probed.parts {
        if is_new(program.graph[part.krate].edition) != is_new(program.edition) {
            part.rewrite(&mut |tokens| with_probes(tokens, false, &mut count));
        }
    }
    if count == 0 {
        return Ok(());
    }
    probed.add_to_root(Node::Code(quote! {
        struct __Probe;
        impl Drop for __Probe { fn drop(&mut self) {} }
    }));
    let printed = print(program, &probed, Style::Minified, &[])?;
    let findings = lints::of_bundle(program, &printed.text, [Edition::E2021, Edition::E2024])?;
    let names_probe = |label: &String| label.contains("`__probe`");
    let mut overtaken = findings.iter().filter(|finding| {
        finding
            .spans
            .iter()
            .filter_map(|span| span.label.as_ref())
            .any(names_probe)
    });
    let Some(temporary) = overtaken.find_map(|finding| diagnostics::places(finding).next()) else {
        return Ok(());
    };
    let offset = temporary.byte_start as usize;
    let krate = &program.graph[printed.crate_at(offset)];
    Err(Refusal {
        krate: krate.name.clone(),
        place: printed
            .place(program.sources, offset)
            .unwrap_or_else(|| krate.start()),
        problem: format!(
            "edition {} would drop this temporary at another point",
            program.edition
        ),
        advice: format!(
            "bundle with `--edition {}`, or give it a name with `let`",
            krate.edition
        ),
    }
    .into())
}

/// `input`, which is a list of operands if `is_list`, with a local planted in each operand block.
fn with_probes(input: TokenStream, is_list: bool, count: &mut usize) -> TokenStream {
    let tokens = list(input);
    let mut plant = |at, token: &TokenTree| {
        let TokenTree::Group(group) = token else {
            return token.clone();
        };
        let is_block = group.delimiter() == Delimiter::Brace;
        let contents = with_probes(group.stream(), !is_block, count);
        if is_block && is_operand(&tokens, at, is_list) && may_borrow_a_temporary(&contents) {
            *count += 1;
            return refill(group, quote!(let __probe = crate::__Probe; #contents));
        }
        refill(group, contents)
    };
    tokens
        .iter()
        .enumerate()
        .map(|(at, token)| plant(at, token))
        .collect()
}

/// Whether the braces at `at` are a block with more of its expression around it.
fn is_operand(tokens: &[TokenTree], at: usize, is_list: bool) -> bool {
    let start = at - usize::from(tokens.follows_word(at, "unsafe"));
    let is_element = is_list && (start == 0 || tokens.follows(start, ","));
    let follows_operator = ["+", "-", "*", "/", "%", "^", "=="]
        .iter()
        .any(|op| tokens.follows(start, op));
    let goes_on = tokens.follows(start, "=") && !tokens.is_punct(at + 1, ';');
    is_element || follows_operator || goes_on
}

/// Whether the last expression of `block` calls a method on, or borrows, what may be a temporary.
fn may_borrow_a_temporary(block: &TokenStream) -> bool {
    let tokens = list(block.clone());
    let last_end = (0..tokens.len()).rfind(|&at| tokens.is_punct(at, ';'));
    any(
        stream(&tokens[last_end.map_or(0, |at| at + 1)..]),
        |tokens, at| {
            let is_value = tokens.group(at).is_some()
                || tokens
                    .ident(at)
                    .is_some_and(|name| name.to_string().starts_with(char::is_uppercase));
            (is_value && tokens.is_punct(at + 1, '.')) || tokens.is_punct(at, '&')
        },
    )
}
