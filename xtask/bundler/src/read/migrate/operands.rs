//! Keeping the temporaries of a block like that of `f({ guard().value() })` past its `}`.

use syn::visit::{self, Visit};
use syn::{Expr, ExprBlock, ExprLet, ExprMatch};

use super::edits::Edits;
use super::suspicion::Lines;
use super::{syntax, temporaries};

/// `{ tail }` as an operand becomes `(tail)`, whose temporaries last as long as the statement.
pub fn open_blocks(text: &str, lines: &Lines) -> Edits {
    let edits = Edits::default();
    let mut operands = Operands { lines, edits };
    syntax::visit(text, &mut operands);
    operands.edits
}

struct Operands<'l> {
    lines: &'l Lines,
    edits: Edits,
}

impl Operands<'_> {
    fn open(&mut self, operand: &Expr) {
        if let Expr::Block(ExprBlock {
            label: None, block, ..
        }) = operand
            && self.lines.hold(block.brace_token.span.open())
            && block.stmts.len() == 1
            && let Some(tail) = temporaries::tail(block)
            && temporaries::are_left_by(tail)
        {
            // A block yields a value, even if it ends in a place.
            let (open, close) = match tail {
                Expr::Call(_) | Expr::MethodCall(_) | Expr::Binary(_) => ("(", ")"),
                _ => ("((", ",).0)"),
            };
            let braces = block.brace_token.span;
            self.edits.replace(braces.open().byte_range(), open);
            self.edits.replace(braces.close().byte_range(), close);
        }
    }
}

impl Visit<'_> for Operands<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        syntax::visit_inside(call, self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let operands: Vec<&Expr> = match expr {
            Expr::Array(array) => array.elems.iter().collect(),
            Expr::Binary(binary) => vec![&binary.left, &binary.right],
            Expr::Call(call) => call.args.iter().collect(),
            Expr::MethodCall(call) => call.args.iter().chain([&*call.receiver]).collect(),
            Expr::Let(ExprLet { expr, .. }) | Expr::Match(ExprMatch { expr, .. }) => vec![expr],
            Expr::Tuple(tuple) => tuple.elems.iter().collect(),
            _ => Vec::new(),
        };
        operands.into_iter().for_each(|operand| self.open(operand));
        visit::visit_expr(self, expr);
    }
}
