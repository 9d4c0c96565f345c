//! Whether an expression may leave temporaries behind, as far as its syntax tells.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt, UnOp};

use crate::model::tokens::{Tokens, list};

/// Whether any may outlive `expr` in edition 2021.
pub fn are_left_by(expr: &Expr) -> bool {
    let mut search = Search { found: false };
    search.visit_expr(expr);
    search.found
}

/// Whether matching on `expr` may need any.
pub fn are_matched_in(expr: &Expr) -> bool {
    !is_plain(expr) || are_left_by(expr)
}

pub fn may_have_locals(block: &Block) -> bool {
    let may_bind = |statement: &Stmt| matches!(statement, Stmt::Local(_) | Stmt::Macro(_));
    block.stmts.iter().any(may_bind)
}

/// The last expression of `block`, if it is certain to be there.
pub fn tail(block: &Block) -> Option<&Expr> {
    let Some(Stmt::Expr(tail, None)) = block.stmts.last() else {
        return None;
    };
    is_unconditional(tail).then_some(tail)
}

/// Whether `expr` has no attribute, such as a `#[cfg]` that may take it away.
pub fn is_unconditional(expr: &Expr) -> bool {
    !list(expr.to_token_stream()).is_punct(0, '#')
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
