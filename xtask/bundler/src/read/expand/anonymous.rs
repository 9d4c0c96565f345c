//! Taking the impls out of `const _: () = { … };`, where pruning could only keep them all.
//!
//! Nothing can use such a constant, so its items are all that counts of it. Any other code in it
//! only checks something while compiling.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::Parser;
use syn::visit_mut::VisitMut;
use syn::{Expr, Item, Stmt, parse_quote};

use super::callees::{Call, Site};
use super::calls::MAX_DEPTH;
use super::rules::Match;
use crate::model::graph::{CrateId, Owner};
use crate::model::program::Program;
use crate::model::tokens::{Tokens, any};
use crate::read::configure::strip::Strip;
use crate::read::names::attributes::under;

/// How the names of the modules start that stand for blocks.
const MODULE: &str = "__block_";

/// Written out, such impls take far more room than the calls that make them. So this pays only
/// where few are kept: in other people's crates, with no code left for other processors.
pub fn is_worth_it(program: &Program, krate: CrateId) -> bool {
    program.graph[krate].owner == Owner::ThirdParty && program.platforms.only_processors.is_some()
}

/// The items that stand for `constant`, if it has no name and they can be told.
pub fn unwrap(site: Site, constant: &syn::ItemConst) -> Option<Vec<Item>> {
    let mut unwrapper = Unwrapper {
        next_module: site.program().item_ids().count(),
        site,
        depth: 0,
    };
    let body = Stmt::Expr((*constant.expr).clone(), None);
    let items = (constant.ident == "_").then(|| unwrapper.scope(vec![body]))??;
    Some(under(&constant.attrs, items))
}

struct Unwrapper<'s, 'a> {
    site: Site<'s, 'a>,
    /// A number that no other module of these has.
    next_module: usize,
    depth: usize,
}

impl Unwrapper<'_, '_> {
    /// The items of a block. Those that have names are kept to themselves by a module.
    fn scope(&mut self, statements: Vec<Stmt>) -> Option<Vec<Item>> {
        let macros = self.site.local_macros.len();
        let items = self.items(statements)?;
        self.site.local_macros.truncate(macros);
        let has_no_name = |item: &Item| match item {
            Item::Const(constant) => constant.ident == "_",
            Item::Mod(module) => module.ident.to_string().starts_with(MODULE),
            _ => matches!(item, Item::Impl(_)),
        };
        if items.iter().all(has_no_name) {
            return Some(items);
        }
        let is_relative = |tokens: &[TokenTree], at| {
            let is_glob = tokens.follows_word(at, "use") && tokens.is_punct(at + 3, '*');
            (tokens.is_word(at, "super") && !is_glob)
                || (tokens.is_word(at, "self") && tokens.is_operator(at + 1, "::"))
        };
        let code = quote!(#(#items)*);
        let name = format_ident!("{MODULE}{}", self.next_module);
        self.next_module += 1;
        (!any(code.clone(), is_relative))
            .then(|| vec![parse_quote!(mod #name { use super::*; #code })])
    }

    fn items(&mut self, statements: Vec<Stmt>) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for statement in statements {
            items.extend(match statement {
                Stmt::Item(item) => {
                    if let Item::Macro(rules) = &item {
                        self.site.define(rules);
                    }
                    vec![item]
                }
                Stmt::Expr(
                    Expr::Block(syn::ExprBlock { attrs, block, .. })
                    | Expr::Unsafe(syn::ExprUnsafe { attrs, block, .. }),
                    _,
                ) => under(&attrs, self.scope(block.stmts)?),
                Stmt::Macro(syn::StmtMacro { attrs, mac, .. })
                | Stmt::Expr(Expr::Macro(syn::ExprMacro { attrs, mac }), _) => {
                    under(&attrs, self.call(&Call::of(&mac))?)
                }
                other if self.may_hold_items(other.to_token_stream()) => return None,
                _ => Vec::new(),
            });
        }
        Some(items)
    }

    fn call(&mut self, call: &Call) -> Option<Vec<Item>> {
        let callees = self.site.callees(&call.path);
        let [callee] = &callees[..] else {
            let is_check = call.path.last().starts_with("assert");
            return (callees.is_empty() && is_check).then(Vec::new);
        };
        let matched = Match::first(&callee.rules, &call.arguments)?;
        let (expansion, _) = self.site.expand(callee, &matched, &Default::default())?;
        let mut block: syn::Block = parse_quote!({});
        block.stmts = syn::Block::parse_within.parse2(expansion.tokens).ok()?;
        Strip.visit_block_mut(&mut block);
        self.depth += 1;
        let items = (self.depth < MAX_DEPTH).then(|| self.items(block.stmts))?;
        self.depth -= 1;
        items
    }

    fn may_hold_items(&self, code: TokenStream) -> bool {
        any(code, |tokens, at| {
            let call = Call::at(tokens, at);
            tokens.is_any_word(at, &["fn", "impl", "static"])
                || call.is_some_and(|(call, _)| !self.site.resolve(&call.path).is_empty())
        })
    }
}
