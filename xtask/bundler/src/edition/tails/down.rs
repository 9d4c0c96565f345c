//! Dropping the temporaries of a block's last expression as edition 2024 does: before its locals.
//!
//! Every edition does that for a statement, so the expression becomes one.

use syn::visit::{self, Visit};
use syn::{Block, Expr, ReturnType, Signature, Stmt};

use crate::edition::edits::Edits;
use crate::edition::functions::Lines;
use crate::edition::{syntax, temporaries};

pub fn drop_early(text: &str, lines: &Lines) -> Edits {
    let edits = Edits::default();
    let mut tails = Tails { lines, edits };
    syntax::visit(text, &mut tails);
    tails.edits
}

/// What becomes of a block's value.
#[derive(Clone, Copy)]
enum Value {
    Unit,
    Returned,
    Used,
}

struct Tails<'l> {
    lines: &'l Lines,
    edits: Edits,
}

impl Tails<'_> {
    fn function(&mut self, signature: &Signature, body: &Block) {
        match signature.output {
            ReturnType::Default => self.body(body, Value::Unit),
            ReturnType::Type(..) => self.body(body, Value::Returned),
        }
    }

    /// A block whose temporaries never outlast it, so that only its locals can be overtaken.
    fn body(&mut self, block: &Block, value: Value) {
        if temporaries::may_have_locals(block) {
            self.rewrite(block, value);
        } else {
            self.statements(block, value);
        }
    }

    fn rewrite(&mut self, block: &Block, value: Value) {
        let is_wanted = self.lines.hold(block.brace_token.span.open());
        let tail = temporaries::tail(block).filter(|_| is_wanted);
        let Some(tail) = tail.filter(|tail| temporaries::are_left_by(tail)) else {
            return self.statements(block, value);
        };
        let (before, after) = match (tail, value) {
            (Expr::If(branch), _) if branch.else_branch.is_none() => ("", ";"),
            // These get rewrites of their own.
            (Expr::Block(_) | Expr::If(_) | Expr::Unsafe(_), _) => ("", ""),
            // It may be meant to outlive the block.
            (Expr::Reference(_), Value::Used) => ("", ""),
            (Expr::Assign(_) | Expr::Break(_) | Expr::Return(_), _) | (_, Value::Unit) => ("", ";"),
            (_, Value::Returned) => ("return ", ";"),
            (_, Value::Used) => ("let value = ", "; value"),
        };
        self.edits.before(tail, before);
        self.statements(block, value);
        self.edits.after(tail, after);
    }

    fn statements(&mut self, block: &Block, value: Value) {
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Expr(tail, None) if at + 1 == block.stmts.len() => match tail {
                    Expr::Block(inner) => self.rewrite(&inner.block, value),
                    Expr::Unsafe(inner) => self.rewrite(&inner.block, value),
                    _ => self.whole(tail, value),
                },
                Stmt::Expr(expr, None) => self.whole(expr, Value::Unit),
                Stmt::Expr(expr, Some(_)) => self.whole(expr, Value::Used),
                other => self.visit_stmt(other),
            }
        }
    }

    /// An expression that is no operand of another.
    fn whole(&mut self, expr: &Expr, value: Value) {
        match expr {
            Expr::Block(inner) => self.body(&inner.block, value),
            Expr::Unsafe(inner) => self.body(&inner.block, value),
            Expr::If(branch) => {
                self.visit_expr(&branch.cond);
                let Some((_, other)) = &branch.else_branch else {
                    return self.body(&branch.then_branch, Value::Unit);
                };
                self.body(&branch.then_branch, value);
                self.whole(other, value);
            }
            Expr::Match(choice) => {
                self.visit_expr(&choice.expr);
                for arm in &choice.arms {
                    arm.guard.iter().for_each(|(_, test)| self.visit_expr(test));
                    self.whole(&arm.body, value);
                }
            }
            Expr::Closure(closure) => self.whole(&closure.body, Value::Returned),
            other => visit::visit_expr(self, other),
        }
    }
}

impl Visit<'_> for Tails<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.whole(&init.expr, Value::Used);
        if let Some((_, other)) = &init.diverge {
            self.whole(other, Value::Unit);
        }
    }

    fn visit_expr(&mut self, operand: &Expr) {
        match operand {
            Expr::Block(inner) => self.rewrite(&inner.block, Value::Used),
            Expr::Unsafe(inner) => self.rewrite(&inner.block, Value::Used),
            other => self.whole(other, Value::Used),
        }
    }

    fn visit_expr_for_loop(&mut self, each: &syn::ExprForLoop) {
        self.visit_expr(&each.expr);
        self.body(&each.body, Value::Unit);
    }

    fn visit_expr_while(&mut self, repeat: &syn::ExprWhile) {
        self.visit_expr(&repeat.cond);
        self.body(&repeat.body, Value::Unit);
    }

    fn visit_expr_loop(&mut self, repeat: &syn::ExprLoop) {
        self.body(&repeat.body, Value::Unit);
    }

    fn visit_block(&mut self, block: &Block) {
        self.body(block, Value::Used);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::tests::rewritten;

    #[test]
    fn a_tail_becomes_the_plainest_statement_that_fits() {
        let cases = [
            (
                "fn f() -> u8 { let a; g().n }",
                "fn f() -> u8 { let a; return g().n; }",
            ),
            ("fn f() { let a; g().h() }", "fn f() { let a; g().h(); }"),
            ("h({ g().n })", "h({ let value = g().n; value })"),
            ("m!(|| { let a; g().n })", "m!(|| { let a; return g().n; })"),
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
            "macro_rules! m { ($($s:stmt)*) => {{ let a; $($s.f());* }} }",
            "macro_rules! m { ($s:stmt) => {{ let a; $s }} }",
        ] {
            assert_eq!(rewritten(text, drop_early), text);
        }
    }
}
