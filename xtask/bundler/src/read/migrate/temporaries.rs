//! Keeping the drop order of a block's last expression, for which rustc offers no fix.
//!
//! Up to edition 2021 the temporaries of that expression outlive the block's locals; in 2024 they
//! are dropped first. Parking one in a slot declared before every local restores the order.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt};

use super::edits::Edit;

/// The edits that park the temporary at `bytes` of `text`: none if both editions drop it at the
/// same point, and `None` if it has no block to be parked in.
pub fn outlive_locals(text: &str, bytes: Range<usize>) -> Option<Vec<Edit>> {
    // rustc flags a `while let` for the block that it desugars to, which has no locals.
    let statement = text[..bytes.start].rsplit([';', '{', '}']).next()?;
    if statement.trim_end().ends_with('=') && statement.contains("while let") {
        return Some(Vec::new());
    }
    // Blanks keep the offsets that a byte order mark takes up.
    let text = text.replacen('\u{feff}', "   ", usize::from(text.starts_with('\u{feff}')));
    let mut search = Search {
        text: &text,
        temporary: bytes,
        due: Due::Unchanged,
        edits: None,
    };
    search.visit_file(&syn::parse_str(&text).ok()?);
    search.edits
}

/// When edition 2021 drops a temporary made at some point.
#[derive(Clone, Copy)]
enum Due {
    /// As edition 2024 does.
    Unchanged,
    /// At the end of the block whose inside starts at this offset.
    AfterBlock(usize),
    /// Later than in 2024, but not at the end of a block.
    MidStatement,
}

struct Search<'t> {
    text: &'t str,
    temporary: Range<usize>,
    due: Due,
    edits: Option<Vec<Edit>>,
}

impl Search<'_> {
    /// Settles the edits: the slot's declaration with `value`, and what `uses` makes of its name.
    fn park(&mut self, value: &str, uses: impl FnOnce(&str) -> Vec<Edit>) {
        // Slots sort by name, so that the temporary made last is dropped first.
        let slot = format!("__temporary{:08}", self.temporary.end);
        self.edits = match self.due {
            Due::Unchanged => Some(Vec::new()),
            Due::MidStatement => None,
            Due::AfterBlock(inside) => Some(
                [
                    vec![insert(inside, format!(" let mut {slot}{value};"))],
                    uses(&slot),
                ]
                .concat(),
            ),
        };
    }

    /// A temporary that is only borrowed.
    fn park_operand(&mut self) {
        let Range { start, end } = self.temporary;
        self.park(" = None", |slot| {
            vec![
                insert(start, format!("(*Option::insert(&mut {slot}, ")),
                insert(end, "))".into()),
            ]
        });
    }

    /// What a `match` or `if let` looks at. Patterns move out of it, so its slot is a variable.
    fn park_scrutinee(&mut self, choice: Range<usize>) {
        let Range { start, end } = self.temporary;
        let opening = self.text[choice.start..start].to_owned();
        self.park("", |slot| {
            vec![
                Edit {
                    bytes: choice.start..start,
                    replacement: format!("{{ match ({slot} = "),
                },
                insert(end, format!(") {{ () => {opening}{slot}")),
                insert(choice.end, " } }".into()),
            ]
        });
    }

    fn with_due(&mut self, due: Due, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.due, due);
        visit(self);
        self.due = outer;
    }

    /// Visits an expression whose temporaries are dropped as soon as it ends.
    fn visit_scope(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(block) => self.visit_block(&block.block),
            Expr::Unsafe(block) => self.visit_block(&block.block),
            other => self.with_due(Due::Unchanged, |search| search.visit_expr(other)),
        }
    }

    /// Visits a block that is part of a larger expression.
    fn visit_operand_block(&mut self, block: &Block) {
        let due = if let Due::Unchanged = self.due {
            Due::MidStatement
        } else {
            self.due
        };
        self.with_due(due, |search| search.visit_statements(block));
    }

    fn visit_statements(&mut self, block: &Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Expr(tail, None) if at + 1 == block.stmts.len() => self.visit_expr(tail),
                Stmt::Expr(expr, _) => self.visit_scope(expr),
                Stmt::Local(local) => local
                    .init
                    .iter()
                    .for_each(|init| self.visit_scope(&init.expr)),
                other => self.with_due(Due::Unchanged, |search| search.visit_stmt(other)),
            }
        }
    }
}

fn insert(at: usize, replacement: String) -> Edit {
    Edit {
        bytes: at..at,
        replacement,
    }
}

impl Visit<'_> for Search<'_> {
    /// The body of a function, loop or branch.
    fn visit_block(&mut self, block: &Block) {
        let inside = block.brace_token.span.open().byte_range().end;
        self.with_due(Due::AfterBlock(inside), |search| {
            search.visit_statements(block)
        });
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.visit_scope(&arm.body);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let bytes = expr.span().byte_range();
        let is_temporary = |expr: &Expr| expr.span().byte_range() == self.temporary;
        match expr {
            _ if !bytes.contains(&self.temporary.start) => {}
            _ if bytes == self.temporary => self.park_operand(),
            Expr::Match(choice) if is_temporary(&choice.expr) => self.park_scrutinee(bytes),
            Expr::If(branch) => {
                match &*branch.cond {
                    Expr::Let(test) if is_temporary(&test.expr) => self.park_scrutinee(bytes),
                    Expr::Let(_) => self.visit_expr(&branch.cond),
                    condition => self.visit_scope(condition),
                }
                self.visit_block(&branch.then_branch);
                branch
                    .else_branch
                    .iter()
                    .for_each(|(_, other)| self.visit_scope(other));
            }
            Expr::Block(block) => self.visit_operand_block(&block.block),
            Expr::Unsafe(block) => self.visit_operand_block(&block.block),
            Expr::Closure(closure) => self.visit_scope(&closure.body),
            Expr::Binary(syn::ExprBinary {
                op: BinOp::And(_) | BinOp::Or(_),
                ..
            })
            | Expr::While(_) => {
                self.with_due(Due::Unchanged, |search| visit::visit_expr(search, expr))
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}
