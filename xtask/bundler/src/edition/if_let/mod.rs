//! Spelling `if let` so that every edition drops its temporaries at the same point.
//!
//! Up to 2021 they last through the `else`, as those of a `match` always do. Edition 2024 drops
//! them before it, as happens between two statements.

mod down;
mod up;

use syn::{Block, Expr, ExprIf, ExprLet, Stmt};

pub use self::down::release_before_else;
pub use self::up::hold_through_else;
use super::edits::{Edits, bytes};
use super::{syntax, temporaries};

/// Turns the text from `start` to the `=` of `test` into `match`, and returns what follows the value.
fn open_match(text: &str, test: &ExprLet, edits: &mut Edits, start: usize) -> String {
    edits.replace(start..bytes(&test.eq_token).end, "match");
    format!(" {{ {} =>", &text[bytes(&test.pat)])
}

fn holds_temporaries(test: &Expr) -> bool {
    matches!(test, Expr::Let(test) if temporaries::are_matched_in(&test.expr))
}

/// Whether `block` plainly never ends. Then no edition has two ways out of its `if let` to join.
fn leaves(block: &Block) -> bool {
    use Expr::{Break, Continue, Return};
    match block.stmts.last() {
        Some(Stmt::Expr(exit @ (Break(_) | Continue(_) | Return(_)), _)) => {
            syntax::is_one_expression(exit)
        }
        _ => false,
    }
}

/// The `else if` after `branch`.
fn next_branch(branch: &ExprIf) -> Option<&ExprIf> {
    match &*branch.else_branch.as_ref()?.1 {
        Expr::If(next) => Some(next),
        _ => None,
    }
}
