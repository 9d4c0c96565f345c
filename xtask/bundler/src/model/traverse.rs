//! Going through all of some code, with one closure in place of a visitor or a recursion.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use super::tokens::{Tokens, list, refill, walk};

/// Some code, and how many tokens it takes the place of.
pub type Replacement = Option<(TokenStream, usize)>;

/// `code` with what `replace` has for the tokens from an index on. It is asked in source order,
/// and also inside the groups that it leaves.
pub fn rewrite(
    code: TokenStream,
    replace: &mut dyn FnMut(&[TokenTree], usize) -> Replacement,
) -> TokenStream {
    let (tokens, mut output, mut at) = (list(code), Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        match (replace(&tokens, at), token) {
            (Some((replacement, len)), _) => {
                output.extend(replacement);
                at += len;
                continue;
            }
            (_, TokenTree::Group(it)) => output.push(refill(it, rewrite(it.stream(), replace))),
            _ => output.push(token.clone()),
        }
        at += 1;
    }
    output.into_iter().collect()
}

pub enum Node<'s> {
    Item(&'s syn::Item),
    Block(&'s syn::Block),
    Statement(&'s syn::Stmt),
    Variable(&'s syn::Ident),
    Word(&'s syn::Ident),
    /// A call, or a `macro_rules!`.
    Macro,
    /// What syn does not parse, such as the arguments of macros and attributes.
    Tokens(&'s TokenStream),
}

/// Shows the nodes of a syntax tree to a closure, outer ones first. Each visitor type has the
/// compiler generate all of syn's traversal again, so those that only look share this one.
pub struct Nodes<'f>(pub &'f mut dyn FnMut(Node));

/// Calls `see` with every word of the syntax that `visit` goes through.
pub fn each_word(visit: impl FnOnce(&mut Nodes), see: &mut dyn FnMut(&syn::Ident)) {
    visit(&mut Nodes(&mut |node| match node {
        Node::Word(word) => see(word),
        Node::Tokens(code) => walk(code.clone(), &mut |tokens, at| {
            if let Some(word) = tokens.ident(at) {
                see(word);
            }
        }),
        _ => {}
    }));
}

impl Visit<'_> for Nodes<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        self.0(Node::Item(item));
        visit::visit_item(self, item);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.0(Node::Block(block));
        visit::visit_block(self, block);
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        self.0(Node::Statement(statement));
        visit::visit_stmt(self, statement);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.0(Node::Variable(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.0(Node::Macro);
        visit::visit_macro(self, call);
    }

    fn visit_ident(&mut self, word: &syn::Ident) {
        self.0(Node::Word(word));
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.0(Node::Tokens(tokens));
    }
}
