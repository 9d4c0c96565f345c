//! Whether an expression may leave temporaries behind, as far as its syntax tells.

use std::collections::HashSet;

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt, UnOp};

use super::functions::Lines;
use super::syntax;

/// Whether any may outlive `expr` in edition 2021.
pub fn are_left_by(expr: &Expr) -> bool {
    let mut search = Search { found: false };
    search.visit_expr(expr);
    search.found
}

/// The offsets of the blocks in `lines` of `text` whose last expression may leave any.
pub fn blocks_with_temporaries(text: &str, lines: &Lines) -> HashSet<usize> {
    struct Blocks<'l>(&'l Lines, HashSet<usize>);
    impl Visit<'_> for Blocks<'_> {
        fn visit_macro(&mut self, call: &syn::Macro) {
            syntax::visit_inside(call, self);
        }

        fn visit_block(&mut self, block: &Block) {
            let brace = block.brace_token.span.open();
            if self.0.hold(brace) && tail(block).is_some_and(are_left_by) {
                self.1.insert(brace.byte_range().start);
            }
            visit::visit_block(self, block);
        }
    }
    let mut blocks = Blocks(lines, HashSet::new());
    syntax::visit(text, &mut blocks);
    blocks.1
}

/// Whether matching on `expr` may need any.
pub fn are_matched_in(expr: &Expr) -> bool {
    !is_plain(expr) || are_left_by(expr)
}

pub fn may_have_locals(block: &Block) -> bool {
    let may_bind = |statement: &Stmt| matches!(statement, Stmt::Local(_) | Stmt::Macro(_));
    block.stmts.iter().any(may_bind)
}

/// The last expression of `block`, if it is certain to be one expression.
pub fn tail(block: &Block) -> Option<&Expr> {
    let Some(Stmt::Expr(tail, None)) = block.stmts.last() else {
        return None;
    };
    syntax::is_one_expression(tail).then_some(tail)
}

/// Whether borrowing `expr` creates nothing that has to be dropped.
fn is_plain(expr: &Expr) -> bool {
    match expr {
        // `Guard` makes a value, unlike `variable` and `STATIC`.
        Expr::Path(path) => path.path.get_ident().is_some_and(|name| {
            let name = name.to_string();
            !name.starts_with(char::is_uppercase) || !name.contains(char::is_lowercase)
        }),
        Expr::Paren(inner) => is_plain(&inner.expr),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)) || is_plain(&unary.expr),
        Expr::Cast(_) | Expr::Lit(_) | Expr::Range(_) => true,
        Expr::Field(_) | Expr::Index(_) | Expr::Reference(_) => true,
        _ => false,
    }
}

struct Search {
    found: bool,
}

impl Search {
    fn borrow(&mut self, operand: &Expr) {
        self.found |= !is_plain(operand);
    }
}

impl Visit<'_> for Search {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Await(_) | Expr::Macro(_) => self.found = true,
            Expr::Path(path) => {
                let kind = path.path.get_ident().and_then(syntax::fragment_kind);
                self.found |= kind.is_some_and(|kind| kind == "expr" || kind == "tt");
            }
            Expr::Binary(binary) if is_comparison(binary.op) => {
                self.borrow(&binary.left);
                self.borrow(&binary.right);
            }
            Expr::Field(field) => self.borrow(&field.base),
            Expr::Index(index) => self.borrow(&index.expr),
            Expr::Let(test) => self.borrow(&test.expr),
            Expr::MethodCall(call) => self.borrow(&call.receiver),
            Expr::Reference(reference) => self.borrow(&reference.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => self.borrow(&unary.expr),
            // Branches, loops and closures drop their own.
            Expr::Match(choice) => return self.found |= are_matched_in(&choice.expr),
            Expr::If(branch) if matches!(*branch.cond, Expr::Let(_)) => {
                return self.visit_expr(&branch.cond);
            }
            Expr::Async(_) | Expr::Closure(_) | Expr::If(_) => return,
            Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => return,
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_block(&mut self, block: &Block) {
        if let Some(Stmt::Expr(tail, None)) = block.stmts.last() {
            self.visit_expr(tail);
        }
    }
}

fn is_comparison(operator: BinOp) -> bool {
    use BinOp::{Eq, Ge, Gt, Le, Lt, Ne};
    matches!(operator, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}
