//! Matching a macro call's arguments against the left side of a rule.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use crate::model::tokens::{Tokens, list, stream, walk};

pub enum Capture {
    One(Vec<TokenTree>),
    Repeated(Vec<Capture>),
}

pub type Captures = HashMap<String, Capture>;

/// A `$( … ) separator operator` in a rule.
pub struct Repetition<'t> {
    pub body: Vec<TokenTree>,
    pub separator: &'t [TokenTree],
    operator: char,
    /// How many tokens it is written with.
    pub len: usize,
}

impl<'t> Repetition<'t> {
    pub fn starting(tokens: &'t [TokenTree]) -> Option<Self> {
        let body = tokens
            .group_in(1, Delimiter::Parenthesis)
            .filter(|_| tokens.is_punct(0, '$'))?;
        let operator_at = |at| {
            ['*', '+', '?']
                .into_iter()
                .find(|&op| tokens.is_punct(at, op))
        };
        let is_separated = operator_at(2).is_none() || tokens.tt_len(2) > 1;
        let end = 2 + if is_separated { tokens.tt_len(2) } else { 0 };
        Some(Self {
            body: list(body.stream()),
            operator: operator_at(end)?,
            separator: &tokens[2..end],
            len: end + 1,
        })
    }

    /// The names of the `$variables` inside it.
    pub fn variables(&self) -> Vec<String> {
        let mut names = Vec::new();
        walk(stream(&self.body), &mut |tokens, at| {
            names.extend(
                tokens
                    .ident(at)
                    .filter(|_| tokens.follows(at, "$"))
                    .map(|n| n.to_string()),
            );
        });
        names
    }
}

/// What `pattern` captures, if it matches all of `input`.
pub fn capture(pattern: &[TokenTree], input: &[TokenTree]) -> Option<Captures> {
    let mut captures = Captures::new();
    consume(pattern, input, &mut captures)?
        .is_empty()
        .then_some(captures)
}

/// Matches `pattern` at the start of `input` and returns the rest. Like rustc, it never backtracks.
fn consume<'i>(
    mut pattern: &[TokenTree],
    mut input: &'i [TokenTree],
    captures: &mut Captures,
) -> Option<&'i [TokenTree]> {
    while !pattern.is_empty() {
        if let Some(repetition) = Repetition::starting(pattern) {
            input = repeat(&repetition, input, captures)?;
            pattern = &pattern[repetition.len..];
        } else if pattern.is_punct(0, '$') && pattern.is_punct(2, ':') {
            let kind = pattern.ident(3)?.to_string();
            let (fragment, rest) = input.split_at_checked(fragment_len(&kind, input)?)?;
            captures.insert(
                pattern.ident(1)?.to_string(),
                Capture::One(seal(&kind, fragment)),
            );
            (pattern, input) = (&pattern[4..], rest);
        } else if let Some(expected) = pattern.group(0) {
            let found = input.group_in(0, expected.delimiter())?;
            captures.extend(capture(&list(expected.stream()), &list(found.stream()))?);
            (pattern, input) = (&pattern[1..], &input[1..]);
        } else {
            let (literal, rest) = pattern.split_at_checked(pattern.tt_len(0))?;
            (pattern, input) = (rest, skip(literal, input)?);
        }
    }
    Some(input)
}

fn skip<'i>(literal: &[TokenTree], input: &'i [TokenTree]) -> Option<&'i [TokenTree]> {
    if literal.is_empty() {
        return Some(input);
    }
    let (found, rest) = input.split_at_checked(input.tt_len(0))?;
    let text = |token: &TokenTree| token.to_string();
    let is_same = found.group(0).is_none() && found.iter().map(text).eq(literal.iter().map(text));
    is_same.then_some(rest)
}

fn repeat<'i>(
    repetition: &Repetition,
    mut input: &'i [TokenTree],
    captures: &mut Captures,
) -> Option<&'i [TokenTree]> {
    let mut rounds: Vec<Captures> = Vec::new();
    while repetition.operator != '?' || rounds.is_empty() {
        let separator = if rounds.is_empty() {
            &[]
        } else {
            repetition.separator
        };
        let mut round = Captures::new();
        match skip(separator, input).and_then(|next| consume(&repetition.body, next, &mut round)) {
            Some(rest) if rest.len() < input.len() => input = rest,
            _ => break,
        }
        rounds.push(round);
    }
    for name in repetition.variables() {
        let each = rounds
            .iter_mut()
            .filter_map(|round| round.remove(&name))
            .collect();
        captures.entry(name).or_insert(Capture::Repeated(each));
    }
    (repetition.operator != '+' || !rounds.is_empty()).then_some(input)
}

/// How many tokens at the start of `input` form a fragment of `kind`.
fn fragment_len(kind: &str, input: &[TokenTree]) -> Option<usize> {
    fn parse<T: syn::parse::Parse>(input: ParseStream) -> syn::Result<()> {
        input.parse::<T>().map(drop)
    }
    let parser: fn(ParseStream) -> syn::Result<()> = match kind {
        "tt" => return input.first().map(|_| input.tt_len(0)),
        "ident" => return input.ident(0).filter(|ident| *ident != "_").map(|_| 1),
        "lifetime" => return input.is_punct(0, '\'').then_some(2),
        "block" => return input.group_in(0, Delimiter::Brace).map(|_| 1),
        "literal" => parse::<syn::Lit>,
        "expr" | "expr_2021" if input.is_any_word(0, &["_", "let"]) => return None,
        "expr" | "expr_2021" => parse::<syn::Expr>,
        "ty" => parse::<syn::Type>,
        "path" => parse::<syn::Path>,
        "item" => parse::<syn::Item>,
        "meta" => parse::<syn::Meta>,
        "vis" => parse::<syn::Visibility>,
        "pat" => |input| syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => |input| syn::Pat::parse_single(input).map(drop),
        // A statement has no `;` of its own, so it runs up to the next separator.
        "stmt" => {
            let is_end = |&at: &usize| input.is_punct(at, ';') || input.is_punct(at, ',');
            return input
                .first()
                .map(|_| (0..input.len()).find(is_end).unwrap_or(input.len()));
        }
        _ => return None,
    };
    // No fragment goes on past a `;`, and long argument lists are mostly what comes after one.
    let end = (0..input.len()).find(|&at| input.is_punct(at, ';'));
    let input = &input[..end.map_or(input.len(), |semicolon| semicolon + 1)];
    let leftover = |tokens: ParseStream| {
        parser(tokens)?;
        Ok(tokens.parse::<TokenStream>()?.into_iter().count())
    };
    input
        .len()
        .checked_sub(leftover.parse2(stream(input)).ok()?)
}

/// Keeps a captured expression or type in one piece, wherever it is pasted.
fn seal(kind: &str, fragment: &[TokenTree]) -> Vec<TokenTree> {
    let wrap = |delimiter, tokens: &[TokenTree]| vec![Group::new(delimiter, stream(tokens)).into()];
    match kind {
        "ty" => wrap(Delimiter::None, fragment),
        _ if fragment.len() < 2 => fragment.to_vec(),
        "path" => wrap(Delimiter::None, fragment),
        "expr" | "expr_2021" => match syn::parse2(stream(fragment)) {
            Ok(syn::Expr::Macro(_) | syn::Expr::Path(_)) => wrap(Delimiter::None, fragment),
            _ => wrap(Delimiter::Parenthesis, fragment),
        },
        _ => fragment.to_vec(),
    }
}
