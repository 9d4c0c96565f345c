//! Which of the names that a macro writes are its variables, found by following their scopes.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::visit::{self, Visit};

use super::Repetition;
use crate::model::tokens::{Tokens, list, name, stream, transcribers};
use crate::model::traverse::rewrite;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Variable,
    /// The variable in `Struct { name }`.
    Shorthand,
    /// An item that a variable of the caller's would hide.
    Hidden,
}

/// The roles in `expansion` of the `numbered` stand-ins, each of which is one use of a word.
pub fn roles(
    expansion: &[syn::Stmt],
    numbered: &HashMap<Ident, (usize, String)>,
    outer_variables: &HashSet<String>,
) -> HashMap<usize, Role> {
    let mut finder = Finder {
        numbered,
        outer_variables,
        scope: Vec::new(),
        roles: HashMap::new(),
    };
    expansion.iter().for_each(|it| finder.visit_stmt(it));
    finder.roles
}

struct Finder<'f> {
    numbered: &'f HashMap<Ident, (usize, String)>,
    outer_variables: &'f HashSet<String>,
    scope: Vec<(String, Binder)>,
    roles: HashMap<usize, Role>,
}

#[derive(Clone, Copy, PartialEq)]
enum Binder {
    Caller,
    Macro,
    /// Perhaps the call that was given this use, as `input! { n: usize }` would.
    InnerCall(usize),
}

impl Finder<'_> {
    fn is_bound(&self, word: &str, binder: Binder) -> bool {
        self.scope.iter().any(|it| it.0 == word && it.1 == binder)
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self.scope.len();
        visit(self);
        self.scope.truncate(depth);
    }

    fn note_use(&mut self, ident: &Ident, role: Role) {
        let Some((number, word)) = self.numbered.get(ident) else {
            return;
        };
        let mut is_own = self.is_bound(word, Binder::Macro);
        for (_, binder) in self.scope.iter().filter(|it| it.0 == *word) {
            if let Binder::InnerCall(passed) = *binder {
                self.roles.insert(passed, Role::Variable);
                is_own = true;
            }
        }
        if is_own {
            self.roles.entry(*number).or_insert(role);
        } else if self.is_bound(word, Binder::Caller) || self.outer_variables.contains(word) {
            self.roles.insert(*number, Role::Hidden);
        }
    }

    fn note_arguments(&mut self, arguments: TokenStream, is_nested: bool) {
        let tokens = list(arguments);
        for (at, token) in tokens.iter().enumerate() {
            let is_field = is_nested && tokens.is_punct(at + 1, ':');
            match token {
                TokenTree::Group(group) => {
                    self.note_arguments(group.stream(), group.delimiter() == Delimiter::Brace)
                }
                TokenTree::Ident(ident)
                    if !is_field && let Some((number, word)) = self.numbered.get(ident) =>
                {
                    if self.is_bound(word, Binder::Macro) {
                        self.roles.insert(*number, Role::Variable);
                    } else if tokens.group(at + 1).is_none() {
                        self.scope.push((word.clone(), Binder::InnerCall(*number)));
                    }
                }
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.scope.push(match self.numbered.get(&pattern.ident) {
            Some((number, word)) => {
                self.roles.entry(*number).or_insert(Role::Variable);
                (word.clone(), Binder::Macro)
            }
            None => (name(&pattern.ident), Binder::Caller),
        });
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        if let (None, syn::Member::Named(ident)) = (field.colon_token, &field.member)
            && let Some((number, _)) = self.numbered.get(ident)
        {
            self.roles.insert(*number, Role::Shorthand);
        }
        self.visit_pat(&field.pat);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        match (field.colon_token, &field.member) {
            (None, syn::Member::Named(ident)) => self.note_use(ident, Role::Shorthand),
            _ => self.visit_expr(&field.expr),
        }
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        if let Some(ident) = path.path.get_ident() {
            self.note_use(ident, Role::Variable);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if !call.path.is_ident("stringify") {
            self.note_arguments(call.tokens.clone(), false);
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if item.ident.is_none() {
            return self.visit_macro(&item.mac);
        }
        for body in transcribers(item.mac.tokens.clone()) {
            let statements = syn::Block::parse_within.parse2(as_code(body.clone()));
            self.scoped(|finder| match statements {
                Ok(statements) => statements.iter().for_each(|it| finder.visit_stmt(it)),
                Err(_) => finder.note_arguments(body, false),
            });
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|it| self.visit_local_init(it));
        self.visit_pat(&local.pat);
    }

    fn visit_expr(&mut self, expression: &syn::Expr) {
        match expression {
            // Its variables last as long as the `if` or `while` around it.
            syn::Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.visit_pat(&test.pat);
            }
            syn::Expr::Binary(chain) => visit::visit_expr_binary(self, chain),
            syn::Expr::ForLoop(each) => self.scoped(|finder| {
                finder.visit_expr(&each.expr);
                finder.visit_pat(&each.pat);
                finder.visit_block(&each.body);
            }),
            syn::Expr::If(branch) => {
                self.scoped(|finder| {
                    finder.visit_expr(&branch.cond);
                    finder.visit_block(&branch.then_branch);
                });
                if let Some((_, other)) = &branch.else_branch {
                    self.visit_expr(other);
                }
            }
            other => self.scoped(|finder| visit::visit_expr(finder, other)),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|finder| visit::visit_arm(finder, arm));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|finder| visit::visit_block(finder, block));
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let outer = std::mem::take(&mut self.scope);
        // A macro defined in a function sees its variables.
        if matches!(item, syn::Item::Macro(_)) {
            self.scope.clone_from(&outer);
        }
        visit::visit_item(self, item);
        self.scope = outer;
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        self.scoped(|finder| visit::visit_impl_item(finder, member));
    }

    fn visit_trait_item(&mut self, member: &syn::TraitItem) {
        self.scoped(|finder| visit::visit_trait_item(finder, member));
    }
}

/// The `body` of a rule with plain words for its variables, and each repetition taken once.
fn as_code(body: TokenStream) -> TokenStream {
    rewrite(body, &mut |tokens, at| {
        let Some(repetition) = Repetition::starting(&tokens[at..]) else {
            return tokens.is_punct(at, '$').then(|| (TokenStream::new(), 1));
        };
        Some((as_code(stream(&repetition.body)), repetition.len))
    })
}
