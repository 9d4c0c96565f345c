//! Having a closure capture whole variables, as it does before edition 2021.
//!
//! It starts by mentioning each, in the order in which the older editions lay them out.

use std::mem::take;
use std::ops::Range;

use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

use super::scope::Scope;
use crate::edition::edits::{Edits, bytes};
use crate::model::path::spelled;
use crate::model::tokens::{Tokens, list, name, split_commas, transcribers};
use crate::model::traverse::rewrite;
use crate::read::names::format_strings::captures;

pub fn capture_whole(scope: &Scope) -> Edits {
    let mut closures = Closures {
        scope,
        variables: Vec::new(),
        open: Vec::new(),
        edits: Edits::default(),
    };
    scope.visit(&mut closures);
    closures.edits
}

struct Closures<'s> {
    scope: &'s Scope<'s>,
    /// Those in scope at this point, the nearest last.
    variables: Vec<String>,
    /// The closures around this point.
    open: Vec<Closure>,
    edits: Edits,
}

#[derive(Default)]
struct Closure {
    /// How many of the variables are from outside it.
    outside: usize,
    captured: Vec<String>,
    /// Whether edition 2021 might take only a part of one, or lay them out in another order.
    may_differ: bool,
}

impl Closures<'_> {
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        visit(self);
        self.variables.truncate(outer);
    }

    fn bind(&mut self, word: Option<String>) {
        (self.variables).extend(word.filter(|it| !it.starts_with(char::is_uppercase)));
    }

    fn note_use(&mut self, variable: &str, is_whole: bool) {
        let position = self.variables.iter().rposition(|it| it == variable);
        let is_outside = |it: &&mut Closure| position.is_some_and(|at| at < it.outside);
        for closure in self.open.iter_mut().filter(is_outside) {
            closure.captured.push(variable.into());
            closure.may_differ |= !is_whole;
        }
    }

    /// Visits an `operand` that is never looked into, if it is a variable.
    fn visit_whole(&mut self, operand: &Expr) {
        match variable(operand) {
            Some(variable) => self.note_use(&variable, true),
            None => self.visit_expr(operand),
        }
    }

    /// Visits a closure or an `async` block, which starts at the `token` and has this `body`.
    fn visit_closure(&mut self, whole: &Expr, token: Span, body: Range<usize>) {
        let is_block = match whole {
            Expr::Closure(it) => matches!(&*it.body, Expr::Block(it) if it.label.is_none()),
            _ => true,
        };
        let opening = self.edits.reserve(body.start + usize::from(is_block));
        let outside = self.variables.len();
        self.open.push(Closure {
            outside,
            ..Closure::default()
        });
        self.scoped(|it| visit::visit_expr(it, whole));
        // In a rule, its body may start or end inside a repetition.
        let text = &self.scope.text[token.byte_range().start..body.end];
        let is_meant = self.scope.holds(token) && text.parse::<TokenStream>().is_ok();
        let Some(closure) = self.open.pop().filter(|it| it.may_differ && is_meant) else {
            return;
        };
        let is_tight = !self.scope.text[..body.start].ends_with(' ');
        let blank = if is_tight { "" } else { " " };
        let mention = |it: &String| format!("{blank}_{blank}={blank}&{};", spelled(it));
        let mentions = closure.captured.iter().unique().map(mention).join("");
        if is_block {
            self.edits.fill(opening, mentions);
        } else {
            self.edits.fill(opening, format!("{{{mentions}{blank}"));
            self.edits.insert(body.end, format!("{blank}}}"));
        }
    }

    /// The older editions read the right side first.
    fn visit_assignment(&mut self, left: &Expr, right: &Expr) {
        self.visit_expr(right);
        self.visit_whole(left);
        for closure in &mut self.open {
            closure.may_differ |= !closure.captured.iter().all_equal();
        }
    }
}

/// The `code` of a rule with a constant for each `$name`, and each repetition taken once.
fn masked(code: TokenStream) -> TokenStream {
    rewrite(code, &mut |tokens, at| {
        let dollar = tokens.is_punct(at, '$').then(|| tokens[at].span())?;
        if let Some(name) = tokens.ident(at + 1) {
            return Some((quote_spanned!(dollar.join(name.span())?=> Fragment), 2));
        }
        let end = (at + 2..at + 5).find(|&end| tokens.is_repeater(end))?;
        Some((masked(tokens.group(at + 1)?.stream()), end + 1 - at))
    })
}

fn variable(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Path(it) if it.qself.is_none() => it.path.get_ident().map(name),
        _ => None,
    }
}

impl Visit<'_> for Closures<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        // The variables that a rule names are its own, whatever its arguments turn out to be.
        let open = take(&mut self.open);
        let rules = transcribers(call.tokens.clone()).filter(|_| call.path.is_ident("macro_rules"));
        for body in rules.flat_map(|body| syn::parse2(masked(quote!({ #body })))) {
            self.visit_block(&body);
        }
        self.open = open;
        let operands = self.scope.operands(call).unwrap_or_default();
        operands.iter().for_each(|it| self.visit_expr(it));
        let arguments = list(call.tokens.clone());
        let texts = (0..arguments.len()).filter_map(|at| arguments.string(at));
        for text in texts.filter(|_| !operands.is_empty()) {
            captures(&text).for_each(|bytes| self.note_use(&text[bytes], true));
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Item(item) if !matches!(item, syn::Item::Macro(_)) => {
                let outer = (take(&mut self.variables), take(&mut self.open));
                self.visit_item(item);
                (self.variables, self.open) = outer;
            }
            Stmt::Local(local) => {
                local.init.iter().for_each(|it| self.visit_local_init(it));
                self.visit_pat(&local.pat);
            }
            // Such as `input! { n: usize }`. A word counts only once a closure uses it as a value.
            Stmt::Macro(call) if self.scope.operands(&call.mac).is_none() => {
                let tokens = list(call.mac.tokens.clone());
                for part in split_commas(&tokens) {
                    let at = usize::from(part.is_word(0, "mut"));
                    let is_typed = part.is_punct(at + 1, ':') && !part.is_operator(at + 1, "::");
                    let is_new = |it: &String| part.len() == 1 && !self.variables.contains(it);
                    let word = part.ident(at).map(name).filter(|it| is_typed || is_new(it));
                    self.bind(word);
                }
            }
            _ => visit::visit_stmt(self, statement),
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.scoped(|it| visit::visit_item(it, item));
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.scoped(|it| visit::visit_impl_item(it, item));
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.scoped(|it| visit::visit_trait_item(it, item));
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|it| visit::visit_block(it, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|it| visit::visit_arm(it, arm));
    }

    fn visit_receiver(&mut self, _: &syn::Receiver) {
        self.variables.push("self".into());
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bind(Some(name(&pattern.ident)));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            _ if let Some(variable) = variable(expr) => self.note_use(&variable, false),
            Expr::Assign(it) => self.visit_assignment(&it.left, &it.right),
            Expr::Binary(it) => match &self.scope.text[bytes(&it.op)] {
                "+=" | "-=" | "*=" | "/=" | "%=" | "^=" | "&=" | "|=" | "<<=" | ">>=" => {
                    self.visit_assignment(&it.left, &it.right);
                }
                _ => {
                    // A comparison may reborrow its right side.
                    self.visit_whole(&it.left);
                    self.visit_expr(&it.right);
                }
            },
            Expr::Index(it) => {
                self.visit_expr(&it.expr);
                self.visit_whole(&it.index);
            }
            Expr::Let(it) => {
                self.visit_expr(&it.expr);
                self.visit_pat(&it.pat);
            }
            Expr::ForLoop(it) => self.scoped(|this| {
                this.visit_expr(&it.expr);
                this.visit_pat(&it.pat);
                this.visit_block(&it.body);
            }),
            Expr::If(it) => {
                self.scoped(|this| {
                    this.visit_expr(&it.cond);
                    this.visit_block(&it.then_branch);
                });
                it.else_branch.iter().for_each(|it| self.visit_expr(&it.1));
            }
            Expr::While(_) => self.scoped(|it| visit::visit_expr(it, expr)),
            Expr::Closure(it) => self.visit_closure(expr, it.or2_token.span, bytes(&it.body)),
            Expr::Async(it) => self.visit_closure(expr, it.async_token.span, bytes(&it.block)),
            _ => visit::visit_expr(self, expr),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::capture_whole;
    use crate::edition::rewrite::tests::rewritten;

    #[test]
    fn each_captured_variable_is_mentioned_in_order() {
        let mentions = |closure| {
            let text = rewritten(&format!("let (a, b); {closure}"), capture_whole);
            String::from_iter(text.split('&').skip(1).map(|rest| &rest[..1]))
        };
        assert_eq!(mentions("move || a.n"), "a");
        assert_eq!(mentions("|| { a.0 = b.0 }"), "ba");
        assert_eq!(mentions(r#"|| print!("{a}", b.0)"#), "ba");
        assert_eq!(mentions("|a| { let b = b.f(a); b.0 }"), "b");
        assert_eq!(mentions("m!(n: u8, max(a)); || max(n)"), "n");
        let rule = "macro_rules! m { ($a:expr) => { (|| b.f($a), || b $(.$c)*) } }";
        assert_eq!(mentions(rule), "b");
        assert_eq!(
            mentions("|| { fn f(a: A) { a.0 } }; |x| all(x.0, unit.0, m!(a.0)); |x| a + x"),
            ""
        );
    }
}
