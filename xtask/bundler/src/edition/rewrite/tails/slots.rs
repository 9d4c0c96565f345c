//! Keeping a temporary alive past the end of its block, for which rustc offers no fix.
//!
//! It is moved into a slot, a variable that ends where edition 2021 would drop the temporary.

use std::collections::HashSet;
use std::mem::replace;
use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Stmt};

use crate::edition::edits::{Edits, bytes};
use crate::edition::rewrite::scope::Scope;
use crate::edition::rewrite::temporaries;
use crate::ir::SLOT;

/// The standard macros whose arguments' temporaries outlive the call.
const IN_PLACE: &[&str] = &["format_args", "matches", "vec", "write", "writeln"];

/// Gives slots to the `temporaries` at these bytes, except those that both editions drop at the
/// same point.
pub fn outlive_locals(scope: &Scope, temporaries: Vec<Range<usize>>) -> Edits {
    let mut search = Search {
        scope,
        temporaries,
        declarations: String::new(),
        is_early: false,
        places: HashSet::new(),
        names: 0,
        edits: Edits::default(),
    };
    // A slot overtakes the temporaries before it, so a second round gives those slots too.
    for _ in 0..2 {
        (search.names, search.edits) = Default::default();
        scope.visit(&mut search);
    }
    search.edits
}

struct Search<'s> {
    scope: &'s Scope<'s>,
    temporaries: Vec<Range<usize>>,
    /// Those of the slots so far, for the place where edition 2021 drops this point's temporaries.
    declarations: String,
    /// Whether edition 2024 drops them sooner.
    is_early: bool,
    /// Where slots are declared.
    places: HashSet<usize>,
    names: usize,
    edits: Edits,
}

impl Search<'_> {
    fn needs_slot(&self, expr: &Expr) -> bool {
        self.is_early
            && !matches!(expr, Expr::Reference(_))
            && self.temporaries.contains(&bytes(expr))
    }

    /// Puts `value` in a new slot. `around` has what stands before and after the assignment.
    fn keep(&mut self, value: &Expr, replaced: Range<usize>, around: impl Fn(&str) -> [String; 2]) {
        let names = (1..).map(|number| format!("{SLOT}{number}"));
        let slot = names
            .filter(|name| !self.scope.text.contains(name))
            .nth(self.names);
        let slot = slot.expect("the text is finite");
        self.names += 1;
        let [before, after] = around(&slot);
        self.edits.replace(replaced, format!("{before}{slot} = "));
        self.visit_parts(value);
        self.edits.after(value, after);
        self.declarations += &format!(" let mut {slot};");
    }

    /// Visits what `choice` matches on, and then its `branches`. Patterns may move out of that
    /// value, so they get the slot itself.
    fn visit_choice(&mut self, choice: &Expr, value: &Expr, branches: impl FnOnce(&mut Self)) {
        // rustc's lint passes over an `Rc`, and a slot does no harm here.
        let is_made = matches!(value, Expr::Call(_) | Expr::MethodCall(_));
        if !(self.needs_slot(value) || (self.is_early && is_made)) {
            self.visit_parts(value);
            return branches(self);
        }
        let (text, opening) = (self.scope.text, bytes(choice).start..bytes(value).start);
        let around = |slot: &str| {
            [
                "match (".into(),
                format!(") {{ () => {}{slot}", &text[opening.clone()]),
            ]
        };
        self.keep(value, opening.clone(), around);
        branches(self);
        self.edits.after(choice, " }");
    }

    /// The slots that `visit` makes, in code at whose end edition 2021 drops its temporaries.
    fn declared_by(&mut self, at: usize, is_early: bool, visit: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.declarations);
        let was_early = replace(&mut self.is_early, is_early || self.places.contains(&at));
        visit(self);
        self.is_early = was_early;
        self.places
            .extend((!self.declarations.is_empty()).then_some(at));
        replace(&mut self.declarations, outer)
    }

    /// Visits such code at these `bytes`, and puts a block around it if it needs slots.
    fn enclose(&mut self, bytes: Range<usize>, visit: impl FnOnce(&mut Self)) {
        let opening = self.edits.reserve(bytes.start);
        let declarations = self.declared_by(bytes.start, false, visit);
        if !declarations.is_empty() {
            self.edits.fill(opening, format!("{{{declarations} "));
            self.edits.insert(bytes.end, " }");
        }
    }

    /// Visits an expression whose temporaries are dropped as soon as it ends.
    fn visit_scope(&mut self, expr: &Expr) {
        match expr {
            Expr::Block(block) => self.visit_block(&block.block),
            Expr::Unsafe(block) => self.visit_block(&block.block),
            Expr::Let(test) => self.visit_expr(&test.expr),
            other => self.enclose(bytes(other), |search| search.visit_expr(other)),
        }
    }

    /// Visits a `block` that is part of a larger expression.
    fn visit_operand(&mut self, block: &Block) {
        let is_early = self.is_early || self.scope.holds(block.brace_token.span.open());
        let was_early = replace(&mut self.is_early, is_early);
        self.visit_statements(block);
        self.is_early = was_early;
    }

    fn visit_statements(&mut self, block: &Block) {
        for (at, statement) in block.stmts.iter().enumerate() {
            match statement {
                Stmt::Expr(tail, None) if at + 1 == block.stmts.len() => self.visit_expr(tail),
                Stmt::Expr(expr, _) => self.visit_scope(expr),
                Stmt::Macro(it) => {
                    self.enclose(bytes(&it.mac), |search| search.visit_macro(&it.mac))
                }
                Stmt::Local(local) => local.init.iter().for_each(|it| {
                    self.visit_scope(&it.expr);
                    it.diverge.iter().for_each(|it| self.visit_scope(&it.1));
                }),
                Stmt::Item(item) => self.visit_item(item),
            }
        }
    }

    fn visit_parts(&mut self, expr: &Expr) {
        match expr {
            Expr::Match(choice) => self.visit_choice(expr, &choice.expr, |search| {
                for arm in &choice.arms {
                    arm.guard.iter().for_each(|it| search.visit_scope(&it.1));
                    search.visit_scope(&arm.body);
                }
            }),
            Expr::If(branch) => {
                let branches = |search: &mut Self| {
                    search.visit_block(&branch.then_branch);
                    (branch.else_branch.iter()).for_each(|(_, other)| search.visit_scope(other));
                };
                if let Expr::Let(test) = &*branch.cond {
                    return self.visit_choice(expr, &test.expr, branches);
                }
                self.visit_scope(&branch.cond);
                branches(self);
            }
            Expr::Block(block) => self.visit_operand(&block.block),
            Expr::Unsafe(block) => self.visit_operand(&block.block),
            Expr::Closure(closure) => self.visit_scope(&closure.body),
            Expr::Binary(both) if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_scope(&both.left);
                self.visit_scope(&both.right);
            }
            Expr::ForLoop(_) | Expr::While(_) => {
                self.enclose(bytes(expr), |search| visit::visit_expr(search, expr))
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}

impl Visit<'_> for Search<'_> {
    /// The body of a function, loop or branch.
    fn visit_block(&mut self, block: &Block) {
        let brace = block.brace_token.span.open();
        let (at, is_meant) = (brace.byte_range().end, self.scope.holds(brace));
        let inside = self.edits.reserve(at);
        let is_early = is_meant && temporaries::may_have_locals(block);
        let declarations = self.declared_by(at, is_early, |it| it.visit_statements(block));
        self.edits.fill(inside, declarations);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let visit = |search: &mut Self| search.scope.visit_inside(call, search);
        match IN_PLACE.iter().any(|name| call.path.is_ident(name)) {
            true => visit(self),
            false => self.enclose(bytes(call), visit),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if !self.needs_slot(expr) {
            return self.visit_parts(expr);
        }
        // This is a place again, and unlike a block, a `match` lets the value's temporaries live on.
        let start = bytes(expr).start;
        self.keep(expr, start..start, |slot| {
            ["(*match (".into(), format!(") {{ () => &mut {slot} }})")]
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::rewrite::tests::rewritten;

    fn with_slots(scope: &Scope) -> Edits {
        let calls = scope.text.match_indices("t()");
        outlive_locals(scope, calls.map(|(at, call)| at..at + call.len()).collect())
    }

    #[test]
    fn a_slot_ends_where_the_temporary_did() {
        let check = |before, after| assert_eq!(rewritten(before, with_slots), after);
        let slot =
            "{ let mut kept1; let a = t().n; (*match (kept1 = t()) { () => &mut kept1 }).n };";
        check("{ let a = t().n; t().n };", slot);
        let slot = "{ let mut kept1; g({ match (kept1 = t()) { () => match kept1 {} } }) };";
        check("g({ match t() {} });", slot);
        check("m!({ t().n }); t().n;", "m!({ t().n }); t().n;");
    }
}
