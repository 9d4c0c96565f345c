//! Generated code as prettyplease formats it.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::{Block, Stmt, parse_quote};

use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, in_place_of, list, map_transcribers, refill, stream, walk};
use crate::read::expand::rules::Repetition;

/// How the name starts that stands in for a macro's variable.
const VARIABLE: &str = "__hidden_";

/// The tokens of `statements`, from a text in which they are formatted.
pub fn format(sources: &Sources, statements: &[Stmt]) -> Option<TokenStream> {
    let has_item = statements
        .iter()
        .any(|statement| matches!(statement, Stmt::Item(_)));
    let file = syn::parse2::<syn::File>(quote!(#(#statements)*));
    let formatted = match file.ok().filter(|_| has_item) {
        Some(file) => {
            let items = file.items.into_iter().map(formatted);
            sources
                .lex_generated(items.flat_map(|item| ["\n\n".into(), item]).collect())
                .ok()?
        }
        None => formatted_statements(sources, statements)?,
    };
    let formatted = with_formatted_rules(sources, formatted);
    // prettyplease drops what it does not expect among the arguments of std's macros.
    (words(formatted.clone()) == words(quote!(#(#statements)*))).then_some(formatted)
}

fn words(code: TokenStream) -> Vec<Ident> {
    let mut words = Vec::new();
    walk(code, &mut |tokens, at| {
        words.extend(tokens.ident(at).cloned())
    });
    words
}

fn formatted_statements(sources: &Sources, statements: &[Stmt]) -> Option<TokenStream> {
    let function = formatted(parse_quote!(fn f() { #(#statements)* }));
    Some(
        list(sources.lex_generated(function).ok()?)
            .group(3)?
            .stream(),
    )
}

/// `code` with the rules of its macros formatted too, which takes hiding their `$variables`.
fn with_formatted_rules(sources: &Sources, code: TokenStream) -> TokenStream {
    let format_body = |body: TokenStream| {
        let mut variables = Vec::new();
        let hidden = hide_variables(body.clone(), &mut variables);
        let statements = Block::parse_within.parse2(hidden).ok();
        let formatted =
            statements.and_then(|statements| formatted_statements(sources, &statements));
        formatted.map_or(body, |formatted| show_variables(formatted, &variables))
    };
    let tokens = list(code);
    let formatted = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(rules) if tokens.macro_rules(at.wrapping_sub(3)).is_some() => {
            refill(rules, map_transcribers(rules.stream(), format_body))
        }
        TokenTree::Group(group) => refill(group, with_formatted_rules(sources, group.stream())),
        other => other.clone(),
    };
    tokens.iter().enumerate().map(formatted).collect()
}

fn hide_variables(body: TokenStream, hidden: &mut Vec<TokenStream>) -> TokenStream {
    let (tokens, mut output) = (list(body), Vec::new());
    let mut rest = &tokens[..];
    while let Some(token) = rest.first() {
        let mut len = 1;
        output.push(match token {
            _ if rest.is_punct(0, '$') && rest.len() > 1 => {
                len = Repetition::starting(rest).map_or(2, |repetition| repetition.len);
                hidden.push(stream(&rest[..len]));
                format_ident!("{VARIABLE}{}", hidden.len() - 1).into()
            }
            TokenTree::Group(group) => refill(group, hide_variables(group.stream(), hidden)),
            other => other.clone(),
        });
        rest = &rest[len..];
    }
    stream(&output)
}

fn show_variables(body: TokenStream, hidden: &[TokenStream]) -> TokenStream {
    let shown = |token: TokenTree| match &token {
        TokenTree::Group(group) => vec![refill(group, show_variables(group.stream(), hidden))],
        TokenTree::Ident(word) if let Some(number) = number_after(VARIABLE, word) => {
            in_place_of(&token, hidden[number].clone())
        }
        _ => vec![token],
    };
    body.into_iter().flat_map(shown).collect()
}

pub fn number_after(prefix: &str, stand_in: &Ident) -> Option<usize> {
    stand_in.to_string().strip_prefix(prefix)?.parse().ok()
}

fn formatted(item: syn::Item) -> String {
    let file = syn::File {
        shebang: None,
        attrs: Vec::new(),
        items: vec![item],
    };
    prettyplease::unparse(&file).trim_end().into()
}
