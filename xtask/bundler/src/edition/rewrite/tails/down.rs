//! Dropping the temporaries of a block's last expression as edition 2024 does: before its locals.
//!
//! Every edition does that for a statement, so the expression becomes one.

use syn::visit::{self, Visit};
use syn::{Block, Expr, ReturnType};

use crate::edition::edits::Edits;
use crate::edition::rewrite::scope::Scope;
use crate::edition::rewrite::temporaries::{are_left_by, may_have_locals, tail};

/// What stands before and after the expression. Each puts its value straight where it belongs.
type Statement = (&'static str, &'static str);
const DISCARD: Statement = ("", ";");
const RETURN: Statement = ("return ", ";");
const BREAK: Statement = ("'value: { break 'value ", "; }");

pub fn drop_early(scope: &Scope) -> Edits {
    let edits = Edits::default();
    let mut tails = Tails { scope, edits };
    scope.visit(&mut tails);
    tails.edits
}

struct Tails<'s> {
    scope: &'s Scope<'s>,
    edits: Edits,
}

impl Tails<'_> {
    /// Unless `block` `is_operand`, its temporaries never outlast it, and only overtake its locals.
    fn rewrite(&mut self, block: &Block, is_operand: bool, statement: Statement) {
        let is_meant = (is_operand || may_have_locals(block))
            && self.scope.holds(block.brace_token.span.open());
        let Some(tail) = tail(block).filter(|tail| is_meant && are_left_by(tail)) else {
            return visit::visit_block(self, block);
        };
        let (before, after) = match tail {
            Expr::If(branch) if branch.else_branch.is_none() => DISCARD,
            Expr::Assign(_) | Expr::Break(_) | Expr::Return(_) => DISCARD,
            // The first get rewrites of their own, and a reference may extend its temporary.
            Expr::Block(_) | Expr::If(_) | Expr::Unsafe(_) => ("", ""),
            Expr::Reference(_) if statement == BREAK => ("", ""),
            _ => statement,
        };
        self.edits.before(tail, before);
        visit::visit_block(self, block);
        self.edits.after(tail, after);
    }

    fn function(&mut self, output: &ReturnType, body: &Block) {
        let is_unit = matches!(output, ReturnType::Default);
        self.rewrite(body, false, if is_unit { DISCARD } else { RETURN });
    }

    /// Visits an expression that is no operand of another.
    fn visit_whole(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(inner) => self.visit_block(&inner.block),
            other => self.visit_expr(other),
        }
    }
}

impl Visit<'_> for Tails<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig.output, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig.output, &function.block);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        arm.guard.iter().for_each(|(_, test)| self.visit_expr(test));
        self.visit_whole(&arm.body);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(inner) => self.rewrite(&inner.block, true, BREAK),
            Expr::Unsafe(inner) => self.rewrite(&inner.block, true, BREAK),
            Expr::Closure(closure) => self.visit_whole(&closure.body),
            Expr::If(branch) => {
                self.visit_expr(&branch.cond);
                self.visit_block(&branch.then_branch);
                branch
                    .else_branch
                    .iter()
                    .for_each(|it| self.visit_whole(&it.1));
            }
            other => visit::visit_expr(self, other),
        }
    }

    fn visit_block(&mut self, block: &Block) {
        self.rewrite(block, false, BREAK);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::rewrite::tests::rewritten;

    #[test]
    fn a_tail_becomes_the_plainest_statement_that_fits() {
        let cases = [
            (
                "fn f() -> u8 { let a; g().n }",
                "fn f() -> u8 { let a; return g().n; }",
            ),
            ("fn f() { let a; g().h() }", "fn f() { let a; g().h(); }"),
            ("h({ g().n })", "h({ 'value: { break 'value g().n; } })"),
        ];
        for (before, after) in cases {
            assert_eq!(rewritten(before, drop_early), after);
        }
    }

    #[test]
    fn what_cannot_differ_or_is_unknown_stays() {
        for text in [
            "fn f() -> u8 { g().n }",
            "fn f() -> u8 { let a; g(a.h(), &a) }",
            "fn f() { let a; for x in g().h() {} }",
            "fn f() { let a; #[cfg(unix)] g().h() }",
        ] {
            assert_eq!(rewritten(text, drop_early), text);
        }
    }
}
