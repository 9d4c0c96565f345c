//! Expanding one call of a `macro_rules!` macro.

mod hygiene;
mod matcher;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use proc_macro2::{TokenStream, TokenTree};

pub use self::hygiene::{ExpandCalls, Surroundings};
pub use self::matcher::Repetition;
use self::matcher::{Capture, Captures, capture, variables_in};
use super::fragments::{end_operator, loosen};
use crate::model::tokens::{Tokens, list, refill};

type Variables<'c> = HashMap<&'c str, &'c Capture>;

/// A rule of a macro, and what it captured from a call's arguments.
pub struct Match {
    arguments: TokenStream,
    captures: Captures,
    body: TokenStream,
}

/// What the first of `rules` that takes `arguments` makes of them. The macro's variables may run
/// into its caller's.
pub fn expansion(rules: &TokenStream, arguments: &TokenStream) -> Option<TokenStream> {
    let matched = Match::first(rules, arguments)?;
    matched.fill_in(matched.body.clone())
}

impl Match {
    /// The first of `rules` that takes `arguments`.
    pub fn first(rules: &TokenStream, arguments: &TokenStream) -> Option<Self> {
        let (rules, input) = (list(rules.clone()), list(arguments.clone()));
        let mut arrows = (0..rules.len()).filter(|&at| rules.is_operator(at, "=>"));
        let (arrow, captures) = arrows.find_map(|arrow| {
            let pattern = list(rules.group(arrow.checked_sub(1)?)?.stream());
            Some((arrow, capture(&pattern, &input)?))
        })?;
        Some(Self {
            arguments: arguments.clone(),
            captures,
            body: rules.group(arrow + 2)?.stream(),
        })
    }

    /// A rule with this `body`, whose variables have captured one token each.
    pub fn of_parts(body: TokenStream, variables: Vec<(String, TokenTree)>) -> Self {
        let arguments = variables.iter().map(|(_, token)| token.clone()).collect();
        let captured = |(name, token)| (name, Capture::One(vec![token]));
        Self {
            arguments,
            captures: variables.into_iter().map(captured).collect(),
            body,
        }
    }

    /// The expansion as it can be written out in `surroundings`.
    pub fn hygienic_expansion(
        &self,
        surroundings: &Surroundings,
        expand_calls: ExpandCalls,
    ) -> Option<TokenStream> {
        self.fill_in(hygiene::kept_apart(self, surroundings, expand_calls))
    }

    /// Whether the rule makes no use of an argument that is more than names.
    pub fn drops_data(&self) -> bool {
        let used = variables_in(self.body.clone());
        let mut captures = self.captures.iter();
        captures.any(|(name, capture)| !used.contains(name) && capture.holds_data())
    }

    fn fill_in(&self, body: TokenStream) -> Option<TokenStream> {
        let variables = self.captures.iter().map(|(name, it)| (&**name, it));
        let filled = transcribe(&list(body), &variables.collect())?;
        Some(loosen(filled.into_iter().collect()))
    }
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
    let mut repeated = Vec::new();
    for name in variables_in(repetition.body.iter().cloned().collect()) {
        if let Some((&name, Capture::Repeated(values))) = variables.get_key_value(&*name) {
            repeated.push((name, values));
        }
    }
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
    end_operator(output);
    output.extend_from_slice(tokens);
    end_operator(output);
}
