//! What both directions need to know of an `if let`.

use syn::{Block, Expr, ExprIf, ExprLet, Stmt};

use crate::edition::edits::{Edits, bytes};
use crate::edition::rewrite::temporaries;

/// Turns the text from `start` to the `=` of `test` into `match`, and returns what follows the value.
pub fn open_match(text: &str, test: &ExprLet, edits: &mut Edits, start: usize) -> String {
    edits.replace(start..bytes(&test.eq_token).end, "match");
    format!(" {{ {} =>", &text[bytes(&test.pat)])
}

pub fn holds_temporaries(test: &Expr) -> bool {
    matches!(test, Expr::Let(test) if temporaries::are_matched_in(&test.expr))
}

/// Whether `block` plainly never ends. Then no edition has two ways out of its `if let` to join.
pub fn leaves(block: &Block) -> bool {
    use Expr::{Break, Continue, Return};
    match block.stmts.last() {
        Some(Stmt::Expr(exit @ (Break(_) | Continue(_) | Return(_)), _)) => {
            temporaries::is_unconditional(exit)
        }
        _ => false,
    }
}

/// The `else if` after `branch`.
pub fn next_branch(branch: &ExprIf) -> Option<&ExprIf> {
    match &*branch.else_branch.as_ref()?.1 {
        Expr::If(next) => Some(next),
        _ => None,
    }
}
