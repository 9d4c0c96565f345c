//! Generated code as prettyplease formats it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::{Block, Stmt, parse_quote};

use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, in_place_of, list, map_transcribers, refill, stream, words};
use crate::model::traverse::rewrite;
use crate::read::expand::rules::Repetition;

/// How the name starts that stands in for a macro's variable.
const VARIABLE: &str = "__hidden_";

/// The tokens of `statements`, from a text in which they are formatted.
pub fn format(sources: &Sources, statements: &[Stmt]) -> Option<TokenStream> {
    let has_item = statements.iter().any(|it| matches!(it, Stmt::Item(_)));
    let file = syn::parse2::<syn::File>(quote!(#(#statements)*));
    let formatted = match file.ok().filter(|_| has_item) {
        Some(file) => {
            let items = file.items.into_iter().map(formatted);
            let text = items.flat_map(|item| ["\n\n".into(), item]).collect();
            sources.lex_generated(text).ok()?
        }
        None => formatted_statements(sources, statements)?,
    };
    let formatted = with_formatted_rules(sources, formatted);
    // prettyplease drops what it does not expect among the arguments of std's macros.
    (words(formatted.clone()) == words(quote!(#(#statements)*))).then_some(formatted)
}

fn formatted_statements(sources: &Sources, statements: &[Stmt]) -> Option<TokenStream> {
    let function = formatted(parse_quote!(fn f() { #(#statements)* }));
    let function = list(sources.lex_generated(function).ok()?);
    Some(function.group(3)?.stream())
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
    rewrite(code, &mut |tokens, at| {
        let (_, rules) = (tokens.macro_rules(at.wrapping_sub(3))).filter(|it| it.0 == at)?;
        let formatted = map_transcribers(rules.stream(), format_body);
        Some((refill(rules, formatted).into(), 1))
    })
}

fn hide_variables(body: TokenStream, hidden: &mut Vec<TokenStream>) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        let rest = Some(&tokens[at..]).filter(|it| it.is_punct(0, '$') && it.len() > 1)?;
        let len = Repetition::starting(rest).map_or(2, |repetition| repetition.len);
        let stand_in = format_ident!("{VARIABLE}{}", hidden.len());
        hidden.push(stream(&rest[..len]));
        Some((quote!(#stand_in), len))
    })
}

fn show_variables(body: TokenStream, hidden: &[TokenStream]) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        let variable = hidden[number_after(VARIABLE, tokens.ident(at)?)?].clone();
        Some((stream(&in_place_of(&tokens[at], variable)), 1))
    })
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
