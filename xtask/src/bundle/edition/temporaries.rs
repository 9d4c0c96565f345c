//! Keeping the drop order of a block's last expression, for which rustc offers no fix.
//!
//! Up to edition 2021 the temporaries of that expression outlive the block's locals; in 2024 they
//! are dropped first. Parking one in a slot declared before every local restores the order.

use std::ops::Range;
use std::path::Path;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt};

use super::Edit;

/// Edits that park the temporary at `bytes` of `file`, if the end of a block is when it is due.
pub fn outlive_locals(file: &Path, bytes: Range<usize>) -> Option<Vec<Edit>> {
    let text = std::fs::read_to_string(file).ok()?;
    // Parsing skips a byte order mark, which rustc's offsets count.
    let code = text.trim_start_matches('\u{feff}');
    let skipped = text.len() - code.len();
    let mut search = Search {
        temporary: bytes.start.checked_sub(skipped)?..bytes.end.checked_sub(skipped)?,
        home: None,
        found: None,
    };
    search.visit_file(&syn::parse_str(code).ok()?);
    // Slots sort by name, so that the temporary made last is dropped first.
    let slot = format!("__temporary{:08}", bytes.end);
    let insert = |at: usize, replacement: String| Edit {
        bytes: at..at,
        replacement,
    };
    Some(vec![
        insert(search.found? + skipped, format!(" let mut {slot} = None;")),
        insert(bytes.start, format!("(*Option::insert(&mut {slot}, ")),
        insert(bytes.end, "))".into()),
    ])
}

struct Search {
    temporary: Range<usize>,
    /// The inside of the `{` of the block at whose end a temporary made here is dropped.
    home: Option<usize>,
    found: Option<usize>,
}

impl Search {
    fn with_home(&mut self, home: Option<usize>, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.home, home);
        visit(self);
        self.home = outer;
    }

    /// Visits an expression whose temporaries are dropped as soon as it ends.
    fn visit_scope(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(block) => self.visit_block(&block.block),
            Expr::Unsafe(block) => self.visit_block(&block.block),
            other => self.with_home(None, |search| search.visit_expr(other)),
        }
    }

    /// Visits `block`, the temporaries of whose last expression belong to the current home.
    fn visit_statements(&mut self, block: &Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Expr(tail, None) if at + 1 == block.stmts.len() => self.visit_expr(tail),
                Stmt::Expr(expr, _) => self.visit_scope(expr),
                Stmt::Local(local) => local
                    .init
                    .iter()
                    .for_each(|init| self.visit_scope(&init.expr)),
                other => self.with_home(None, |search| search.visit_stmt(other)),
            }
        }
    }
}

impl Visit<'_> for Search {
    /// The body of a function, loop or branch.
    fn visit_block(&mut self, block: &Block) {
        let inside = block.brace_token.span.open().byte_range().end;
        self.with_home(Some(inside), |search| search.visit_statements(block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.visit_scope(&arm.body);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let bytes = expr.span().byte_range();
        if bytes == self.temporary {
            self.found = self.home;
        } else if bytes.contains(&self.temporary.start) {
            match expr {
                Expr::Block(block) => self.visit_statements(&block.block),
                Expr::Unsafe(block) => self.visit_statements(&block.block),
                Expr::Closure(closure) => self.visit_scope(&closure.body),
                Expr::If(branch) => {
                    match &*branch.cond {
                        Expr::Let(_) => self.visit_expr(&branch.cond),
                        condition => self.visit_scope(condition),
                    }
                    self.visit_block(&branch.then_branch);
                    branch
                        .else_branch
                        .iter()
                        .for_each(|(_, other)| self.visit_scope(other));
                }
                Expr::Binary(syn::ExprBinary {
                    op: BinOp::And(_) | BinOp::Or(_),
                    ..
                })
                | Expr::ForLoop(_)
                | Expr::While(_) => self.with_home(None, |search| visit::visit_expr(search, expr)),
                _ => visit::visit_expr(self, expr),
            }
        }
    }
}
