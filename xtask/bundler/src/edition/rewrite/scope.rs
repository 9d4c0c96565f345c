//! The code that a rewrite may look at, as syntax trees whose spans are offsets in the text.

use std::ops::Range;

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::visit::Visit;
use syn::{Expr, Macro, Pat, Token};

use crate::model::edition::Edition;

/// The standard macros whose arguments are expressions.
#[rustfmt::skip]
const OF_EXPRESSIONS: &[&str] = &[
    "assert", "assert_eq", "assert_ne", "dbg", "debug_assert", "debug_assert_eq", "debug_assert_ne",
    "eprint", "eprintln", "format", "format_args", "matches", "panic", "print", "println", "todo",
    "thread_local", "unimplemented", "unreachable", "vec", "write", "writeln",
];

pub struct Scope<'s> {
    pub text: &'s str,
    /// The bytes of each series of items that has code to rewrite.
    parts: Vec<Range<usize>>,
    /// The standard macros whose names the text gives to its own.
    hidden: Vec<&'static str>,
    /// The edition of the code at an offset, if that code is to be rewritten.
    pub edition_at: &'s dyn Fn(usize) -> Option<Edition>,
}

impl<'s> Scope<'s> {
    pub fn new(
        text: &'s str,
        parts: Vec<Range<usize>>,
        edition_at: &'s dyn Fn(usize) -> Option<Edition>,
    ) -> Self {
        let after = text.split("macro_rules!").skip(1);
        let defined = after.flat_map(|it| it.trim_start().split([' ', '\n', '{', '(']).next());
        let hidden = defined.filter_map(|own| OF_EXPRESSIONS.iter().find(|it| **it == own));
        Self {
            text,
            parts,
            hidden: hidden.copied().collect(),
            edition_at,
        }
    }

    /// Whether the code at `token` is to be rewritten.
    pub fn holds(&self, token: Span) -> bool {
        (self.edition_at)(token.byte_range().start).is_some()
    }

    pub fn visit(&self, visitor: &mut impl for<'v> Visit<'v>) {
        let padded = |part: &Range<_>| " ".repeat(part.start) + &self.text[part.clone()];
        let files = self.parts.iter().flat_map(|it| syn::parse_str(&padded(it)));
        files.for_each(|it| visitor.visit_file(&it));
    }

    pub fn visit_inside(&self, call: &Macro, visitor: &mut impl for<'v> Visit<'v>) {
        (self.operands(call).iter().flatten()).for_each(|it| visitor.visit_expr(it));
    }

    /// The expressions in `call`, if it is of a standard macro.
    pub fn operands(&self, call: &Macro) -> Option<Vec<Expr>> {
        let (first, last) = (call.path.segments.first()?, call.path.segments.last()?);
        let name = OF_EXPRESSIONS.iter().find(|name| last.ident == name)?;
        let is_standard = match call.path.segments.len() {
            1 => !self.hidden.contains(name),
            _ => first.ident == "std" || first.ident == "core",
        };
        let parse = |input: ParseStream| operands(name, input);
        is_standard.then(|| call.parse_body_with(parse).ok())?
    }
}

fn operands(callee: &str, input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        if callee == "thread_local" {
            while input.parse::<Option<Token![=]>>()?.is_none() {
                input.parse::<proc_macro2::TokenTree>()?;
            }
        } else if callee == "matches" && all.len() == 1 {
            Pat::parse_multi_with_leading_vert(input)?;
            if input.parse::<Option<Token![if]>>()?.is_none() {
                input.parse::<Option<Token![,]>>()?;
                break;
            }
        }
        all.push(match input.parse()? {
            // As in `format!("{name}", name = value)`.
            Expr::Assign(named) if !all.is_empty() => *named.right,
            other => other,
        });
        input.parse::<Option<Token![,]>>()?;
        input.parse::<Option<Token![;]>>()?;
    }
    Ok(all)
}
