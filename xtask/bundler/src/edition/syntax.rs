//! Syntax trees of files, macro arguments and macro bodies, whose spans are offsets in the text.

use std::collections::HashMap;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::{Block, Expr, ExprTuple, Macro, Stmt, Token};

use super::edits::Edits;
use crate::model::tokens::{Tokens, find_all, list, name, walk};
use crate::model::traverse::rewrite;

/// Starts the name that stands for `$name`; its kind and its own name follow.
const FRAGMENT: &str = "__fragment_";
/// The macro that stands for `$(…)*` and for the inside of a `$block`.
const UNKNOWN: &str = "__unknown";

fn lex(text: &str) -> Option<TokenStream> {
    // Stand-ins of the same length keep the offsets.
    let text = match (text.strip_prefix('\u{feff}'), text.strip_prefix("#!/")) {
        (Some(rest), _) => format!("   {rest}"),
        (_, Some(rest)) => format!("// {rest}"),
        _ => text.into(),
    };
    text.parse().ok()
}

/// The edits that `find` asks for at the tokens of `text`.
pub fn on_tokens(text: &str, find: impl Fn(&[TokenTree], usize, &mut Edits)) -> Edits {
    let mut edits = Edits::default();
    walk(lex(text).unwrap_or_default(), &mut |tokens, at| {
        find(tokens, at, &mut edits)
    });
    edits
}

/// Whether this is the `kind` of `$name:kind`.
pub fn is_fragment_kind(tokens: &[TokenTree], at: usize, kind: &str) -> bool {
    tokens.is_word(at, kind) && tokens.follows(at, ":") && tokens.is_punct(at.wrapping_sub(3), '$')
}

/// The items of a file, or whatever else is there for `include!`.
fn parse(text: &str) -> Vec<Stmt> {
    let tokens = lex(text).unwrap_or_default();
    match syn::parse2::<syn::File>(tokens.clone()) {
        Ok(file) => file.items.into_iter().map(Stmt::Item).collect(),
        Err(_) => code(tokens),
    }
}

pub fn visit(text: &str, visitor: &mut impl for<'s> Visit<'s>) {
    parse(text).iter().for_each(|it| visitor.visit_stmt(it));
}

pub fn visit_inside(call: &Macro, visitor: &mut impl for<'s> Visit<'s>) {
    inside(call).iter().for_each(|it| visitor.visit_stmt(it));
}

/// The code that each of a macro's `rules` expands to.
pub fn rule_bodies(rules: TokenStream) -> Vec<Vec<Stmt>> {
    let rules = list(rules);
    let body = |at: usize| {
        let (matcher, body) = (rules.group(at)?, rules.group(at + 3)?);
        let kinds = rules.is_operator(at + 1, "=>").then(|| kinds(matcher))?;
        Some(code(mask(body.stream(), &kinds)))
    };
    (0..rules.len()).filter_map(body).collect()
}

/// The code in the arguments of a macro, or in the rules of a `macro_rules!`.
fn inside(call: &Macro) -> Vec<Stmt> {
    if call.path.is_ident("macro_rules") {
        return rule_bodies(call.tokens.clone()).concat();
    }
    let name = call.path.segments.last();
    if name.is_some_and(|name| name.ident == "stringify") {
        return Vec::new();
    }
    match call.parse_body_with(Punctuated::parse_terminated) {
        Ok(elems) if !matches!(call.delimiter, syn::MacroDelimiter::Brace(_)) => {
            let operands = Expr::Tuple(ExprTuple {
                attrs: Vec::new(),
                paren_token: syn::token::Paren(*call.delimiter.span()),
                elems,
            });
            vec![Stmt::Expr(operands, None)]
        }
        _ => code(call.tokens.clone()),
    }
}

/// The kind of the macro variable that `ident` stands for, such as `expr`.
pub fn fragment_kind(ident: &Ident) -> Option<String> {
    let name = ident.to_string();
    Some(name.strip_prefix(FRAGMENT)?.split('_').next()?.into())
}

/// Whether `expr` is sure to be there, and to be an expression, once macros and cfgs are settled.
pub fn is_one_expression(expr: &Expr) -> bool {
    let tokens = list(expr.to_token_stream());
    let is_statement = |kind: String| kind == "stmt" || (kind == "tt" && tokens.len() == 1);
    let kind = tokens.ident(0).and_then(fragment_kind);
    !tokens.is_punct(0, '#') && !tokens.is_word(0, UNKNOWN) && !kind.is_some_and(is_statement)
}

/// `tokens` as statements, or else every expression that can be made out among them.
fn code(tokens: TokenStream) -> Vec<Stmt> {
    let statements = Block::parse_within.parse2(tokens.clone());
    let statements = statements.or_else(|_| expressions.parse2(tokens));
    statements.unwrap_or_default()
}

fn expressions(input: ParseStream) -> syn::Result<Vec<Stmt>> {
    let mut found = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        if let Ok(expr) = ahead.parse::<Expr>() {
            input.advance_to(&ahead);
            found.push(Stmt::Expr(expr, Some(<Token![;]>::default())));
        } else if let TokenTree::Group(group) = input.parse()? {
            found.extend(code(group.stream()));
        }
    }
    Ok(found)
}

/// The kind of each variable that `matcher` binds.
fn kinds(matcher: &Group) -> HashMap<String, String> {
    let declared = find_all(matcher.stream(), |tokens, at| {
        let variable = tokens.ident(at).filter(|_| tokens.follows(at, "$"))?;
        Some((name(variable), name(tokens.ident(at + 2)?)))
    });
    declared.into_iter().collect()
}

/// A macro's `body` with plain Rust in the place of its variables and repetitions.
fn mask(body: TokenStream, kinds: &HashMap<String, String>) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        let dollar = tokens.is_punct(at, '$').then(|| tokens[at].span())?;
        let up_to = |last: usize| dollar.join(tokens[last].span()).unwrap_or(dollar);
        if let Some(variable) = tokens.ident(at + 1).map(name) {
            let kind = kinds.get(&variable).map_or("tt", String::as_str);
            return Some((stand_in(&variable, kind, up_to(at + 1)), 2));
        }
        let once = mask(tokens.group(at + 1)?.stream(), kinds);
        let end = (at + 2..at + 5).find(|&end| tokens.is_repeater(end))?;
        let parts = list(once.clone());
        let is_list = tokens.is_punct(at + 2, ',')
            || parts.is_punct(0, ',')
            || parts.follows(parts.len(), ",");
        let masked = if is_list {
            once
        } else {
            unknown(once, up_to(end))
        };
        Some((masked, end + 1 - at))
    })
}

fn stand_in(variable: &str, kind: &str, span: Span) -> TokenStream {
    match kind {
        "block" => {
            let inside = unknown(TokenStream::new(), span);
            quote_spanned!(span=> { #inside })
        }
        "item" => unknown(TokenStream::new(), span),
        "lifetime" => quote_spanned!(span=> 'unknown),
        "vis" => TokenStream::new(),
        _ => TokenTree::from(Ident::new(&format!("{FRAGMENT}{kind}_{variable}"), span)).into(),
    }
}

fn unknown(contents: TokenStream, span: Span) -> TokenStream {
    let name = Ident::new(UNKNOWN, span);
    quote_spanned!(span=> #name! { #contents })
}
