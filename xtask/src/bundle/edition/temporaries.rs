//! Keeping the drop order of a function's last expression, for which rustc offers no fix.
//!
//! Up to edition 2021 the temporaries of that expression outlive the function's locals; in 2024
//! they are dropped first. Parking one in a slot declared before every local restores the order.

use std::ops::Range;
use std::path::Path;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

use super::Edit;

/// Edits that park the temporary at `bytes` of `file`, if it
/// is borrowed straight from a function's last expression.
pub fn outlive_locals(file: &Path, bytes: Range<usize>) -> Option<Vec<Edit>> {
    let text = std::fs::read_to_string(file).ok()?;
    // Parsing skips a byte order mark, which rustc's offsets count.
    let code = text.trim_start_matches('\u{feff}');
    let skipped = text.len() - code.len();
    let mut search = Search {
        temporary: bytes.start.checked_sub(skipped)?..bytes.end.checked_sub(skipped)?,
        body_start: None,
    };
    search.visit_file(&syn::parse_str(code).ok()?);
    let body_start = search.body_start? + skipped;
    let slot = format!("__temporary{}", bytes.end);
    let insert = |at: usize, replacement: String| Edit {
        bytes: at..at,
        replacement,
    };
    Some(vec![
        insert(body_start, format!(" let mut {slot} = None;")),
        insert(bytes.start, format!("(*Option::insert(&mut {slot}, ")),
        insert(bytes.end, "))".into()),
    ])
}

struct Search {
    temporary: Range<usize>,
    body_start: Option<usize>,
}

impl Search {
    fn try_function(&mut self, body: &Block) {
        if matches!(body.stmts.last(), Some(Stmt::Expr(tail, None)) if self.is_borrowed_in(tail)) {
            self.body_start = Some(body.brace_token.span.open().byte_range().end);
        }
    }

    /// Whether `expr` is a chain of calls and fields that starts by using the temporary in place.
    /// A value that a later link moves out of the slot fails to compile, and so cannot go wrong.
    fn is_borrowed_in(&self, expr: &Expr) -> bool {
        let base = match expr {
            Expr::MethodCall(call) => &call.receiver,
            Expr::Field(field) => &field.base,
            Expr::Index(index) => &index.expr,
            _ => return false,
        };
        base.span().byte_range() == self.temporary || self.is_borrowed_in(base)
    }
}

impl Visit<'_> for Search {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.try_function(&function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.try_function(&function.block);
        visit::visit_impl_item_fn(self, function);
    }
}
