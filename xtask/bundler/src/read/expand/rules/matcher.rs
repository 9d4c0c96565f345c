//! Matching a macro call's arguments against the left side of a rule.

use std::collections::HashMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use crate::model::tokens::{Tokens, find_all, flattened, list, stream};
use crate::read::expand::fragments::{Fragment, seal};

pub enum Capture {
    One(Vec<TokenTree>),
    Repeated(Vec<Capture>),
}

impl Capture {
    /// Whether it holds any literal or delimiter.
    pub fn holds_data(&self) -> bool {
        match self {
            Self::One(tokens) => (flattened(stream(tokens)).iter())
                .any(|token| matches!(token, TokenTree::Literal(_) | TokenTree::Group(_))),
            Self::Repeated(captures) => captures.iter().any(Self::holds_data),
        }
    }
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
        if !tokens.is_punct(0, '$') {
            return None;
        }
        let body = tokens.group_in(1, Delimiter::Parenthesis)?;
        let operator_at = |at| "*+?".chars().find(|&it| tokens.is_punct(at, it));
        let is_separated = operator_at(2).is_none() || tokens.tt_len(2) > 1;
        let end = 2 + if is_separated { tokens.tt_len(2) } else { 0 };
        Some(Self {
            body: list(body.stream()),
            operator: operator_at(end)?,
            separator: &tokens[2..end],
            len: end + 1,
        })
    }
}

/// The names of the `$variables` in a part of a rule.
pub fn variables_in(code: TokenStream) -> Vec<String> {
    find_all(code, |tokens, at| {
        let name = tokens.ident(at).filter(|_| tokens.follows(at, "$"));
        name.map(ToString::to_string)
    })
}

/// What `pattern` captures, if it matches all of `input`.
pub fn capture(pattern: &[TokenTree], input: &[TokenTree]) -> Option<Captures> {
    let mut captures = Captures::new();
    let rest = consume(pattern, input, &mut captures)?;
    rest.is_empty().then_some(captures)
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
            let specifier = pattern.ident(3)?;
            let kind = Fragment::named(&specifier.to_string())?;
            let (fragment, rest) = input.split_at_checked(fragment_len(kind, input)?)?;
            let sealed = Capture::One(seal(specifier, fragment));
            captures.insert(pattern.ident(1)?.to_string(), sealed);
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
        let separator = match rounds.len() {
            0 => &[],
            _ => repetition.separator,
        };
        let mut round = Captures::new();
        match skip(separator, input).and_then(|next| consume(&repetition.body, next, &mut round)) {
            Some(rest) if rest.len() < input.len() => input = rest,
            _ => break,
        }
        rounds.push(round);
    }
    for name in variables_in(stream(&repetition.body)) {
        let each = rounds.iter_mut().flat_map(|it| it.remove(&name)).collect();
        captures.entry(name).or_insert(Capture::Repeated(each));
    }
    (repetition.operator != '+' || !rounds.is_empty()).then_some(input)
}

/// How many tokens at the start of `input` form a fragment of `kind`.
fn fragment_len(kind: Fragment, input: &[TokenTree]) -> Option<usize> {
    use Fragment::*;
    fn parse<T: syn::parse::Parse>(input: ParseStream) -> syn::Result<()> {
        input.parse::<T>().map(drop)
    }
    if let Some((sealed, contents)) = Fragment::at(input, 0) {
        let is_also = |kind| fragment_len(kind, &contents) == Some(contents.len());
        match (kind, sealed) {
            (Tt, _)
            | (Block, Block)
            | (Item, Item)
            | (Literal, Literal)
            | (Meta, Meta)
            | (PatParam, Pat | PatParam)
            | (Stmt, Stmt | Item)
            | (Vis, Vis) => return Some(1),
            (Literal, Expr) | (Path, Path | Ty) => return is_also(kind).then_some(1),
            (Vis, _) => return Some(0),
            // These may go on after the sealed part.
            (Expr | Stmt, Expr | Block | Literal | Path)
            | (Item | Stmt, Vis)
            | (Item, Path)
            | (Meta | Ty, Path | Ty)
            | (Pat | PatParam, Expr | Literal | Pat | PatParam | Path | Ty) => {}
            _ => return None,
        }
    }
    let parser: fn(ParseStream) -> syn::Result<()> = match kind {
        Tt => return input.first().map(|_| input.tt_len(0)),
        Ident => return input.ident(0).filter(|ident| *ident != "_").map(|_| 1),
        Lifetime => return input.is_punct(0, '\'').then_some(2),
        Block => return input.group_in(0, Delimiter::Brace).map(|_| 1),
        Literal => parse::<syn::Lit>,
        Expr if input.is_any_word(0, &["_", "let"]) => return None,
        Expr => parse::<syn::Expr>,
        Ty => parse::<syn::Type>,
        Path => parse::<syn::Path>,
        Item => parse::<syn::Item>,
        Meta => parse::<syn::Meta>,
        Vis => parse::<syn::Visibility>,
        Pat => |input| syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        PatParam => |input| syn::Pat::parse_single(input).map(drop),
        // The `;` is no part of a `let`, although syn wants one.
        Stmt if input.is_word(0, "let") => {
            let is_whole = |&len: &usize| {
                let statement = stream(&input[..len]);
                (len == input.len() || input.is_punct(len, ';') || input.is_punct(len, ','))
                    && syn::parse2::<syn::Stmt>(quote::quote!(#statement;)).is_ok()
            };
            return (2..=input.len()).find(is_whole);
        }
        Stmt => {
            let item = || fragment_len(Item, input);
            return fragment_len(Expr, input).or_else(item);
        }
    };
    // No fragment goes on past a `;`, and long argument lists are mostly what comes after one.
    let end = (0..input.len()).find(|&at| input.is_punct(at, ';'));
    let input = &input[..end.map_or(input.len(), |semicolon| semicolon + 1)];
    let leftover = |tokens: ParseStream| {
        parser(tokens)?;
        Ok(tokens.parse::<TokenStream>()?.into_iter().count())
    };
    let leftover = leftover.parse2(stream(input)).ok()?;
    input.len().checked_sub(leftover)
}
