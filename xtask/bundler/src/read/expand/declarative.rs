//! Expanding one call of a `macro_rules!` macro.

use std::collections::HashMap;

use proc_macro2::{Punct, Spacing, TokenStream, TokenTree};

use super::matcher::{Capture, Repetition, capture};
use crate::model::tokens::{Tokens, list, refill};

type Variables<'c> = HashMap<&'c str, &'c Capture>;

/// What the first of `rules` that matches makes of `arguments`.
pub fn expand(rules: TokenStream, arguments: TokenStream) -> Option<TokenStream> {
    let (rules, arguments) = (list(rules), list(arguments));
    let mut arrows = (0..rules.len()).filter(|&at| rules.is_operator(at, "=>"));
    let (arrow, captures) = arrows.find_map(|arrow| {
        let pattern = list(rules.group(arrow.checked_sub(1)?)?.stream());
        Some((arrow, capture(&pattern, &arguments)?))
    })?;
    let variables = captures.iter().map(|(name, value)| (name.as_str(), value));
    let body = list(rules.group(arrow + 2)?.stream());
    Some(
        transcribe(&body, &variables.collect())?
            .into_iter()
            .collect(),
    )
}

fn transcribe(mut body: &[TokenTree], variables: &Variables) -> Option<Vec<TokenTree>> {
    let mut output = Vec::new();
    while let Some(token) = body.first() {
        let name = body.ident(1).filter(|_| body.is_punct(0, '$'));
        let value = name.and_then(|name| variables.get(name.to_string().as_str()));
        let mut used = 1;
        if let Some(repetition) = Repetition::starting(body) {
            paste(&mut output, &repeat(&repetition, variables)?);
            used = repetition.len;
        } else if let Some(value) = value {
            let Capture::One(tokens) = value else {
                return None;
            };
            paste(&mut output, tokens);
            used = 2;
        } else if let TokenTree::Group(group) = token {
            output.push(refill(group, transcribe(&list(group.stream()), variables)?));
        } else {
            output.push(token.clone());
        }
        body = &body[used..];
    }
    Some(output)
}

fn repeat(repetition: &Repetition, variables: &Variables) -> Option<Vec<TokenTree>> {
    let names = repetition.variables();
    let repeated =
        names
            .iter()
            .filter_map(|name| match variables.get_key_value(name.as_str())? {
                (&name, Capture::Repeated(values)) => Some((name, values)),
                _ => None,
            });
    let repeated: Vec<_> = repeated.collect();
    let mut output = Vec::new();
    for round in 0..repeated.first()?.1.len() {
        let mut variables = variables.clone();
        for &(name, values) in &repeated {
            variables.insert(name, values.get(round)?);
        }
        if round > 0 {
            paste(&mut output, repetition.separator);
        }
        paste(&mut output, &transcribe(&repetition.body, &variables)?);
    }
    Some(output)
}

/// Appends `tokens` so that no operator forms across either seam.
fn paste(output: &mut Vec<TokenTree>, tokens: &[TokenTree]) {
    let close = |output: &mut Vec<TokenTree>| {
        if let Some(TokenTree::Punct(last)) = output.last_mut() {
            let span = last.span();
            *last = Punct::new(last.as_char(), Spacing::Alone);
            last.set_span(span);
        }
    };
    close(output);
    output.extend_from_slice(tokens);
    close(output);
}
