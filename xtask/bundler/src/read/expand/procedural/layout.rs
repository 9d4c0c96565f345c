//! Making what a procedural macro returns read like written code.

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Stmt, Token, parse_quote};

use super::format::{format, number_after};
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, any, list, refill, shape, stream};

/// How the lints start that a bundle allows as a whole, or that do not fire in one.
const NEEDLESS_LINTS: &[&str] = &[
    "clippy",
    "dead_code",
    "deprecated",
    "unreachable_",
    "unused",
];

/// How the names start that stand in for other code while formatting.
const BLOCK: &str = "__original_block_";
const STATEMENT: &str = "__original_statement_";

/// `output` formatted, except that what it repeats of `input` keeps its layout and comments.
pub fn laid_out(sources: &Sources, output: TokenStream, input: &TokenStream) -> TokenStream {
    let Ok(mut statements) = Block::parse_within.parse2(output.clone()) else {
        return output;
    };
    let mut originals = Originals::default();
    for statement in Block::parse_within
        .parse2(input.clone())
        .unwrap_or_default()
    {
        originals.visit_stmt(&statement);
    }
    statements
        .iter_mut()
        .for_each(|statement| originals.visit_stmt_mut(statement));
    // Formatting would change the blanks that it shows.
    if any(quote!(#(#statements)*), |tokens, at| {
        tokens.is_word(at, "stringify")
    }) {
        return output;
    }
    let Some(formatted) = format(sources, &statements) else {
        return output;
    };
    with_head_of(input, originals.put_back(formatted))
}

/// `output` with the tokens of `input` for as long as the two start alike, attributes aside. That
/// brings along the comment above a function, and its signature as it was written.
fn with_head_of(input: &TokenStream, output: TokenStream) -> TokenStream {
    let (input, mut output) = (list(input.clone()), list(output));
    let head = |tokens: &[TokenTree]| {
        (0..)
            .step_by(2)
            .find(|&at| tokens.attribute(at).is_none())
            .unwrap_or_default()
    };
    let (from, to) = (head(&input), head(&output));
    for (original, made) in input[from..].iter().zip(&mut output[to..]) {
        if shape(original.clone().into()) != shape(made.clone().into()) {
            break;
        }
        *made = original.clone();
    }
    stream(&output)
}

/// The blocks and statements of a macro's input. While formatting, calls stand in for them.
#[derive(Default)]
struct Originals {
    unused: Vec<(Vec<String>, TokenStream)>,
    used: Vec<TokenStream>,
}

impl Originals {
    /// The stand-in for `code`, if it is a copy of an original.
    fn stand_in(&mut self, code: &impl ToTokens, prefix: &str) -> Option<Stmt> {
        let wanted = shape(code.to_token_stream());
        let at = self.unused.iter().position(|(shape, _)| *shape == wanted)?;
        let name = format_ident!("{prefix}{}", self.used.len());
        self.used.push(self.unused.remove(at).1);
        Some(parse_quote!(#name! {}))
    }

    fn put_back(&self, code: TokenStream) -> TokenStream {
        let original = |tokens: &[TokenTree], at, prefix| {
            self.used
                .get(number_after(prefix, tokens.macro_call(at)?.0)?)
        };
        let (tokens, mut output) = (list(code), TokenStream::new());
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let block = tokens.group_in(at, Delimiter::Brace);
            let block = block.and_then(|block| original(&list(block.stream()), 0, BLOCK));
            match (original(&tokens, at, STATEMENT), token) {
                (Some(statement), _) => {
                    statement.to_tokens(&mut output);
                    at += 2;
                }
                _ if block.is_some() => block.to_tokens(&mut output),
                (_, TokenTree::Group(group)) => {
                    output.extend([refill(group, self.put_back(group.stream()))])
                }
                (_, other) => other.to_tokens(&mut output),
            }
            at += 1;
        }
        output
    }

    fn add(&mut self, code: &impl ToTokens) {
        let code = code.to_token_stream();
        self.unused.push((shape(code.clone()), code));
    }
}

impl Visit<'_> for Originals {
    fn visit_block(&mut self, block: &Block) {
        if !block.stmts.is_empty() {
            self.add(block);
        }
        visit::visit_block(self, block);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if !matches!(
            statement,
            Stmt::Expr(
                syn::Expr::Block(_) | syn::Expr::Lit(_) | syn::Expr::Path(_),
                None
            )
        ) {
            self.add(statement);
        }
        visit::visit_stmt(self, statement);
    }
}

impl VisitMut for Originals {
    fn visit_block_mut(&mut self, block: &mut Block) {
        match self.stand_in(block, BLOCK) {
            Some(stand_in) => block.stmts = vec![stand_in],
            None => visit_mut::visit_block_mut(self, block),
        }
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let is_block = matches!(statement, Stmt::Expr(syn::Expr::Block(_), None));
        match (!is_block)
            .then(|| self.stand_in(statement, STATEMENT))
            .flatten()
        {
            Some(stand_in) => *statement = stand_in,
            None => visit_mut::visit_stmt_mut(self, statement),
        }
    }

    /// Only with its last `;` does prettyplease read a `thread_local!`.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let statics = list(call.tokens.clone());
        let is_thread_local = call
            .path
            .segments
            .last()
            .is_some_and(|last| last.ident == "thread_local");
        if is_thread_local && !statics.is_empty() && !statics.follows(statics.len(), ";") {
            call.tokens.extend(quote!(;));
        }
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain_mut(|attribute| {
            let lints =
                attribute.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
            let (true, Ok(lints)) = (attribute.path().is_ident("allow"), lints) else {
                return true;
            };
            let is_needed = |lint: &&syn::Path| {
                let name = lint.segments[0].ident.to_string();
                !NEEDLESS_LINTS.iter().any(|start| name.starts_with(start))
            };
            let needed = lints.iter().filter(is_needed).collect_vec();
            attribute.meta = parse_quote!(allow(#(#needed),*));
            !needed.is_empty()
        });
    }
}
