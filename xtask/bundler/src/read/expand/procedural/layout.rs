//! Making what a procedural macro returns read like written code.

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, Stmt, Token, parse_quote};

use super::format::{format, number_after};
use crate::model::path::Path;
use crate::model::sources::Sources;
use crate::model::tokens::{Tokens, has_word, list, shape, stream};
use crate::model::traverse::{Node, Nodes, rewrite};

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
    let mut originals = Originals::of(input);
    for statement in &mut statements {
        originals.visit_stmt_mut(statement);
    }
    // Formatting would change the blanks that it shows.
    if has_word(quote!(#(#statements)*), &["stringify"]) {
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
    let (from, to) = (input.after_attributes(0), output.after_attributes(0));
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
    fn of(input: &TokenStream) -> Self {
        let mut originals = Self::default();
        let mut add = |node: Node| {
            let code = match node {
                Node::Statement(Stmt::Expr(
                    Expr::Block(_) | Expr::Lit(_) | Expr::Path(_),
                    None,
                )) => return,
                Node::Statement(statement) => statement.to_token_stream(),
                Node::Block(block) if !block.stmts.is_empty() => block.to_token_stream(),
                _ => return,
            };
            originals.unused.push((shape(code.clone()), code));
        };
        for statement in Block::parse_within.parse2(input.clone()).iter().flatten() {
            Nodes(&mut add).visit_stmt(statement);
        }
        originals
    }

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
            let number = number_after(prefix, tokens.macro_call(at)?.0)?;
            self.used.get(number).cloned()
        };
        rewrite(
            code,
            &mut |tokens, at| match tokens.group_in(at, Delimiter::Brace) {
                Some(block) => Some((original(&list(block.stream()), 0, BLOCK)?, 1)),
                None => Some((original(tokens, at, STATEMENT)?, 3)),
            },
        )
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
        let is_block = matches!(statement, Stmt::Expr(Expr::Block(_), None));
        if !is_block && let Some(stand_in) = self.stand_in(statement, STATEMENT) {
            *statement = stand_in;
        } else {
            visit_mut::visit_stmt_mut(self, statement);
        }
    }

    /// Only with its last `;` does prettyplease read a `thread_local!`.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let statics = list(call.tokens.clone());
        let is_thread_local = Path::from(&call.path).last() == "thread_local";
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
